//! The reproducers in a finding's folder, run as a maintainer without warpsmith would run them.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use warpsmith_backends::toolchain::Store;

use crate::cli::{Desk, PINNED, Ran};
use crate::fixtures::{FakePtxas, in_front_of, managed, ptxas_after};

/// The stub of libcuda can run this one.
const MAX: &str = "blocks 2\nthreads 3
buffer a: i32[6] = [-5, 3, 7, 9, -2147483648, 0]
buffer out: i32[6]
param limit = 4
kernel { out[gid] = max(a[gid], limit) }";

/// A name that only a script that quotes everything survives.
pub const COPY: &str = "a copy's $(exit 9) `x`";

/// The copy of a finding's folder.
pub struct Copy<'a>(&'a Desk);

impl<'a> Copy<'a> {
    /// Writes the finding of `kernel` as it is, with no time to reduce it.
    fn of(desk: &'a Desk, kernel: &str, flags: &str) -> Self {
        desk.write("k.ws", kernel);
        desk.run(&format!("reduce k.ws --time 1ns {flags}"))
            .exits(0);
        Self::at(desk, "k-finding")
    }

    pub fn at(desk: &'a Desk, folder: &str) -> Self {
        fs::rename(desk.path(folder), desk.path(COPY)).unwrap();
        let copy = Self(desk);
        let store = Store::open().unwrap();
        for (path, contents) in copy.files() {
            let text = String::from_utf8_lossy(&contents);
            assert!(!text.contains(store.root().to_str().unwrap()), "{path:?}");
        }
        copy
    }

    pub fn read(&self, name: &str) -> String {
        self.0.read(Path::new(COPY).join(name))
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(self.0.path(COPY)).unwrap();
        let paths = paths.map(|entry| entry.unwrap().path());
        let read = |path: PathBuf| (path.clone(), fs::read(path).unwrap_or_default());
        paths.map(read).collect()
    }

    /// Runs `repro.sh` with no GPU, unless `settings` give one.
    #[track_caller]
    pub fn exits(&self, settings: &[(&str, &dyn AsRef<OsStr>)], status: i32, words: &str) {
        let before = self.files();
        let mut script = Command::new(self.0.path(COPY).join("repro.sh"));
        script.current_dir(self.0.path("")).env_clear();
        script.envs([("PATH", "/usr/bin:/bin"), ("LIBCUDA", "libnone.so")]);
        script.env("CC", "cc -std=c11 -Wall -Werror");
        script.env("WARPSMITH_HOME", Store::open().unwrap().root());
        script.envs(settings.iter().map(|(name, value)| (name, value.as_ref())));
        let ran = Ran::from(script.output().unwrap()).exits(status);
        assert!(ran.stdout.contains(words), "{}{}", ran.stdout, ran.stderr);
        assert!(self.files() == before, "the script changed its folder");
    }

    #[track_caller]
    pub fn reports(&self, passages: &[&str]) {
        let report = self.read("report.md");
        for passage in passages {
            assert!(report.contains(passage), "no {passage:?} in {report}");
        }
    }

    /// Obeys the `RUN:` line of `before.ll` with LLVM 19.
    fn run_line(&self) -> std::process::Output {
        let text = self.read("before.ll");
        let line = text.lines().next().unwrap().strip_prefix("; RUN: ");
        let (program, rest) = line.unwrap().split_once(' ').unwrap();
        let line = format!("\"$0\" {}", rest.replace("%s", "before.ll"));
        let mut shell = Command::new("sh");
        shell.args(["-c", &line]).arg(llvm_19(program));
        shell.current_dir(self.0.path(COPY)).output().unwrap()
    }
}

fn llvm_19(program: &str) -> PathBuf {
    let library = managed("llvm@19").path;
    library.with_file_name(format!("../bin/{program}-19"))
}

fn build_stub(desk: &Desk) {
    desk.write("stub.c", include_str!("stub_libcuda.c"));
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o", "libcuda.so", "stub.c"]);
    assert!(cc.current_dir(desk.path("")).status().unwrap().success());
}

#[test]
fn a_crash_of_clang_comes_with_the_ir_that_llc_dies_on() {
    let desk = Desk::new();
    let kernel = "threads 1\nbuffer out: u32[1]\nshared s: u32[1]
        kernel {
            s[0] = 1
            let p = convert<generic>(s)
            out[0] = when(in_space<global>(p), convert<global>(p)[gid], 7u32)
        }";
    let copy = Copy::of(&desk, kernel, &format!("-b clang --use clang@19 {PINNED}"));
    let message = "Cannot cast between two non-generic address spaces";
    copy.exits(&[], 1, message);
    copy.exits(&[("CLANG", &managed("clang@23").path)], 0, "is gone");
    copy.exits(&[("CLANG", &"./absent")], 125, "set CLANG");
    copy.exits(&[("CLANG", &"false")], 125, "fails in another way");
    copy.reports(&["clang 19.1.7", "\nclang -x cuda ", message]);
    assert!(String::from_utf8_lossy(&copy.run_line().stderr).contains(message));
}

#[test]
fn a_wrong_pass_shows_through_libllvm_alone() {
    let desk = Desk::new();
    let kernel = "threads 1\noption llvm_passes = \"default<O2>\"\nbuffer a: u8x2[1] = [3, 5]
        kernel { a[0] = fshl(u8x2(0), a[0], u8x2(0, 1)) }";
    let flags = format!("-b llvm --use llvm@23 --device emulator {PINNED}");
    let copy = Copy::of(&desk, kernel, &flags);
    copy.exits(&[], 1, "still makes the wrong code");
    let idle = FakePtxas::new("cp kernel.ll opt.ll");
    copy.exits(
        &[("OPT", &idle.installation.path)],
        125,
        "needs an NVIDIA GPU",
    );
    copy.exits(&[("CC", &"false")], 125, "set CC");
    copy.reports(&[
        "instcombine",
        "'-passes=default<O2>'",
        "| `a[0]` | 0 | 0 | 0 | undefined |",
        "; RUN: opt ",
    ]);
    assert!(!copy.read("before.ll").contains("lshr"));
    assert!(copy.read("after.ll").contains("lshr"));
    assert!(copy.read("before.ll").contains("instcombine"));
}

#[test]
fn llc_and_libllvm_both_repeat_a_bad_access() {
    let desk = Desk::new();
    let kernel = "threads 1\nbuffer a: u8[32] = [1, 2, 3]\nbuffer out: u8x16[1]
        kernel { out[0] = a[1] as u8x16 align 1 }";
    let flags = format!("-b llvm --use llvm@19 --device emulator {PINNED}");
    let copy = Copy::of(&desk, kernel, &flags);
    copy.exits(&[], 1, "bin/llc-19 ");
    copy.exits(&[("LLC", &managed("llvm@19").path)], 1, "./libllvm ");
    copy.exits(&[("LLC", &managed("llvm@23").path)], 125, "differs");
    copy.reports(&["ld.global.v4.u32"]);
    assert!(String::from_utf8_lossy(&copy.run_line().stdout).contains("ld.global.v4.u32"));
}

#[test]
fn the_cuda_host_passes_the_launch_and_judges_the_result() {
    let desk = Desk::new();
    let copy = Copy::of(&desk, MAX, &desk.faulty_nvrtc("bad", "max.s32>max.u32"));
    let good = managed("nvrtc").path;
    copy.exits(&[], 1, "still makes the wrong code");
    copy.exits(&[("NVRTC", &good)], 125, "needs an NVIDIA GPU");
    copy.exits(&[("NVRTC", &"libnone.so")], 125, "set NVRTC");
    copy.reports(&[
        "| `out[4]` | - | 4 | 4 | -2147483648 |",
        "max.u32",
        "limit: i32 = 4",
    ]);

    build_stub(&desk);
    let gpu: (_, &dyn AsRef<OsStr>) = ("LIBCUDA", &"./libcuda.so");
    copy.exits(
        &[gpu],
        1,
        "out[0] is -5, expected 4\nout[4] is -2147483648,",
    );
    let launch = "launch (2 1 1) (3 1 1) limit 4 a -5 3 7 9 -2147483648 0\n";
    copy.exits(&[gpu, ("NVRTC", &good)], 0, launch);
    for (name, value, status, words) in [
        ("LAUNCH_STATUS", "700", 1, "the kernel: STUB_ERROR"),
        ("LAUNCH_STATUS", "2", 125, "the kernel: STUB_ERROR"),
        ("CAPABILITY", "75", 125, "older than sm_80"),
    ] {
        copy.exits(&[gpu, ("NVRTC", &good), (name, &value)], status, words);
    }
}

#[test]
fn a_wrong_cubin_is_run_or_else_recognised() {
    let desk = Desk::new();
    build_stub(&desk);
    desk.write("k.ws", MAX);
    let mut reduce = desk.command(&format!(
        "reduce k.ws --time 1ns -b nvrtc --device cuda {PINNED}"
    ));
    reduce
        .env("LD_LIBRARY_PATH", desk.path(""))
        .env("BAD_CUBINS", "1");
    Ran::from(reduce.output().unwrap()).exits(0);
    let copy = Copy::at(&desk, "k-finding");
    copy.reports(&["ptxas 13.5", "./host libcuda.so.1 ptxas.cubin"]);
    let gpu: (_, &dyn AsRef<OsStr>) = ("LIBCUDA", &"./libcuda.so");
    copy.exits(&[gpu, ("BAD_CUBINS", &"1")], 1, "out[0] is -5, expected 4");
    copy.exits(&[gpu], 0, "wrong lanes: 0");
    copy.exits(&[], 1, "the wrong code that ptxas.cubin records");
    let other = in_front_of("ptxas", "sed -i s/max.s32/min.s32/ nvrtc.ptx");
    copy.exits(
        &[("PTXAS", &other.installation.path)],
        125,
        "needs an NVIDIA GPU",
    );
}

#[test]
fn debug_information_does_not_hide_the_recorded_code() {
    let desk = Desk::new();
    let kernel = format!("option nvrtc_opt = debug\n{MAX}");
    let copy = Copy::of(&desk, &kernel, &desk.faulty_nvrtc("bad", "max.s32>max.u32"));
    assert!(copy.read("nvrtc.ptx").contains(".debug_info"));
    copy.exits(&[], 1, "still makes the wrong code");
    copy.exits(&[("NVRTC", &managed("nvrtc").path)], 125, "differs");
    desk.run(&format!("run k.ws -b nvrtc --device emulator {PINNED}"))
        .exits(0);
}

#[test]
fn nvrtc_crashes_or_makes_invalid_ptx() {
    for (fault, words) in [
        ("max.s32>!", "cannot print max.s32"),
        ("max.s32>mux.s32", "ptxas gives the recorded message"),
    ] {
        let desk = Desk::new();
        let copy = Copy::of(&desk, MAX, &desk.faulty_nvrtc("bad", fault));
        copy.exits(&[], 1, words);
        copy.exits(&[("NVRTC", &managed("nvrtc").path)], 0, "is gone");
    }
}

#[test]
fn ptxas_hangs_crashes_or_rejects_with_a_hostile_message() {
    let hostile = r#"printf 'error : it'\''s `touch x` $(touch x) bad\n```\n'; exit 255"#;
    for (fault, words) in [
        ("while :; do :; done", "does not end"),
        ("kill -SEGV $$", "ptxas crashes"),
        (hostile, "the recorded message"),
    ] {
        let desk = Desk::new();
        let (_fake, flags) = ptxas_after(fault);
        let hunt = format!("hunt {flags} --seeds 0..1 --no-reduce --cpu-limit 1s --json");
        let findings = desk.run(&hunt).exits(1).findings();
        let copy = Copy::at(&desk, findings[0]["path"].as_str().unwrap());
        copy.exits(&[], 1, words);
        copy.exits(&[("PTXAS", &managed("ptxas").path)], 0, "is gone");
        assert!(!desk.path("x").exists());
        if fault == hostile {
            copy.reports(&["````text\nerror : it's `touch x` $(touch x) bad\n```\n````\n"]);
        }
    }
}

#[test]
fn a_broken_rule_of_clangir_is_never_judged_by_classic_clang() {
    let desk = Desk::new();
    let clang = in_front_of(
        "clang@23",
        r#"for output do :; done
        case $* in
        *-emit-cir*) echo cir.func >"$output"; exit;;
        *-disable-llvm-passes*) "$real" "$@" && exec sed -i "s/addrspace(3) global/${SPACE-}global/" "$output";;
        esac"#,
    );
    let kernel =
        "threads 1\nbuffer out: u32[1]\nshared s: u32[1]\nkernel { s[0] = 1; out[0] = s[0] }";
    let path = clang.installation.path.display();
    let flags = format!("-b clangir --use clang={path} --device emulator {PINNED}");
    let copy = Copy::of(&desk, kernel, &flags);
    copy.exits(&[], 1, "still makes the wrong code");
    copy.exits(&[("SPACE", &"addrspace(3) ")], 125, "against the rule");
    copy.exits(
        &[("CLANG", &managed("clang@23").path)],
        125,
        "has no ClangIR",
    );
    copy.reports(&["is defined in 0", "clangir-frontend.ll"]);
}

#[test]
fn the_vulkan_host_runs_the_shader_on_a_real_driver() {
    let desk = Desk::new();
    let good = managed("vulkan-driver@26").path;
    let faulty = desk.path("driver/faulty.json");
    build_faulty_driver(&desk, &good);
    let kernel = "blocks 2\nthreads 3
        buffer a: i32[6] = [-5, 3, 7, 9, -2147483648, 0]
        buffer out: i64[6] = [-9223372036854775808]
        buffer bytes: u8[3]
        param small = 200u8\nparam wide = i16x3(1, -2, 3)\nparam limit = 4
        kernel {
            out[gid] = add(cast<i64>(max(a[gid], limit)), cast<i64>(extract(wide, 1)))
            if eq(gid, 0) { bytes[2] = small }
        }";
    let flags = format!(
        "-b vulkan --install --use vulkan-driver={}",
        faulty.display()
    );
    let copy = Copy::of(&desk, kernel, &flags);
    copy.exits(&[], 1, "out[0] is -7, expected 2");
    copy.exits(&[("VULKAN_DRIVER", &good)], 0, "wrong lanes: 0");
    copy.exits(
        &[("VULKAN_DRIVER", &"absent.json")],
        125,
        "set VULKAN_DRIVER",
    );
    copy.reports(&["llvmpipe", "OpEntryPoint", "| `out[0]` | - | 0 | 2 | -7 |"]);
    let amber = copy.read("kernel.amber");
    for lines in [
        "DEVICE_FEATURE Storage8BitFeatures.storagePushConstant8\n",
        "BUFFER expected_bytes DATA_TYPE uint8 DATA\n  0 0 200 0\nEND\n",
        "BUFFER constants DATA_TYPE uint32 DATA\n  200 0 4294836225 3 4\nEND\n",
        "RUN pipeline 2 1 1\n",
    ] {
        assert!(amber.contains(lines), "no {lines:?} in {amber}");
    }
}

/// Builds `faulty_vulkan.c` around the driver of `manifest`.
fn build_faulty_driver(desk: &Desk, manifest: &Path) {
    let prefix = manifest.ancestors().nth(4).unwrap();
    desk.write("driver/faulty.c", include_str!("faulty_vulkan.c"));
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o", "faulty.so", "faulty.c", "-ldl"]);
    cc.arg(format!(
        "-DREAL=\"{}/lib/libvulkan_lvp.so\"",
        prefix.display()
    ));
    assert!(
        cc.current_dir(desk.path("driver"))
            .status()
            .unwrap()
            .success()
    );
    let driver = r#"{"library_path": "./faulty.so", "api_version": "1.3.0"}"#;
    let manifest = format!(r#"{{"file_format_version": "1.0.0", "ICD": {driver}}}"#);
    desk.write("driver/faulty.json", manifest);
}
