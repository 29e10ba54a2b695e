//! The device `host`, with faults planted in CUDA source.

use std::process::Command;

use warpsmith_backends::devices::host::{Mode, Run, Sanitizers, Sign, Standalone};
use warpsmith_backends::devices::{FaultKind, Runs};
use warpsmith_emulate::{Argument, Launch};

use crate::cli::{Desk, Ran};
use crate::fixtures::{bytes, pool};

const ADDRESS: Mode = Mode {
    char: Sign::Signed,
    sanitizers: Sanitizers::UndefinedAndAddress,
};
const THREAD: Mode = Mode {
    sanitizers: Sanitizers::Thread,
    ..ADDRESS
};

/// Two blocks of four threads, with `p` holding 0 to 7 and `n` being -1.
fn launch(position: usize) -> Launch {
    Launch {
        entry: format!("k{position}"),
        blocks: 2,
        threads: 4,
        arguments: vec![
            Argument::Buffer(bytes(0..8)),
            Argument::Value(bytes([u32::MAX])),
        ],
    }
}

/// A kernel for each body, on a line of its own.
fn module(bodies: &[&str]) -> String {
    let kernel = |(at, body)| {
        format!(
            "extern \"C\" __global__ void k{at}(int *p, int n) {{ \
             int t = threadIdx.x, g = blockIdx.x * blockDim.x + t; {body} }}\n"
        )
    };
    bodies.iter().enumerate().map(kernel).collect()
}

fn run(bodies: &[&str], mode: Mode) -> Runs {
    let job = Run {
        source: module(bodies),
        launches: (0..bodies.len()).map(launch).collect(),
        mode,
    };
    pool().ask(&(), &job).unwrap()
}

/// Each body must have the fault with that first line, and must spare the kernel after them.
#[track_caller]
fn assert_faults(planted: &[(&str, &str)], mode: Mode) {
    let mut bodies: Vec<_> = planted.iter().map(|&(body, _)| body).collect();
    bodies.push("p[g] += 5;");
    let mut runs = run(&bodies, mode);
    assert_eq!(runs.pop().unwrap().unwrap()[0].bytes, bytes(5..13));
    for (at, (&(body, cause), run)) in planted.iter().zip(runs).enumerate() {
        let fault = run.expect_err(body);
        let lines: Vec<_> = fault.message.lines().collect();
        assert_eq!((fault.kind, lines[0]), (FaultKind::Sanitizer, cause));
        let is_quoted = lines[1].starts_with(&format!("line {}: ", at + 1));
        assert!(is_quoted && lines[1].contains(body), "{fault}");
    }
}

#[test]
fn undefined_arithmetic_is_reported() {
    let planted = [
        ("p[g] += 0x7fffffff;", "signed integer overflow"),
        ("p[g] = n << 8;", "left shift of negative value"),
        ("p[g] <<= 31;", "left shift overflows"),
        ("p[g] = 1u << (g + 30);", "shift exponent is too large"),
        ("p[g] = n / g;", "division by zero"),
        ("p[g] = abs(n ^ 0x7fffffff);", "negation of the least value"),
    ];
    assert_faults(&planted, ADDRESS);
}

#[test]
fn stray_accesses_are_reported() {
    let planted = [
        ("p[g + 1] = 0;", "heap-buffer-overflow in a write"),
        ("p[g] = p[n];", "heap-buffer-overflow in a read"),
        (
            "int4 v = *(int4 *)(p + 2); p[g] = v.x;",
            "misaligned access",
        ),
        ("int a[3]; a[t] = 0;", "index out of bounds"),
        (
            "int a[3], *q = a; __syncthreads(); q[t] = 0;",
            "stack-buffer-overflow in a write",
        ),
        (
            "__shared__ int s[3]; int *q = s; q[t] = 0;",
            "global-buffer-overflow in a write",
        ),
        ("p = 0; p[g] = 1;", "access to unmapped memory"),
        (
            "memcpy(&n, __builtin_assume_aligned(p + 1, 8), 4);",
            "false promise of alignment",
        ),
        (
            "p[g] = __cvta_generic_to_shared(p);",
            "conversion of a pointer to another space",
        ),
    ];
    assert_faults(&planted, ADDRESS);
}

#[test]
fn races_are_reported_within_and_across_blocks() {
    let planted = [
        "if (g < 2) p[0] = 1;",
        "__shared__ int s[4]; s[t] = t; if (t) p[g] = s[t - 1];",
        "__syncthreads(); p[t] = 1; __syncthreads();",
        "if (g == 0) p[0] = 1; if (g == 7) atomicAdd(p, 1);",
        "if (g == 0) p[1] = 1; atomicAdd(p, 1); if (g == 1) p[2] = p[1];",
        "if (g < 2) memcpy(p, &n, 4);",
    ];
    assert_faults(&planted.map(|body| (body, "data race")), THREAD);
}

#[test]
fn barriers_atomics_and_spaces_work_without_a_report() {
    let bodies = [
        "__shared__ int s[4]; for (int i = 0; i < 3; i++) { \
         s[t] = p[g]; __syncthreads(); p[g] = s[(t + 1) % 4]; __syncthreads(); }",
        "atomicAdd(p, g); atomicMin(p + 1, n * g);",
        "__shared__ int s[1]; static __constant__ int c[1] = {1}; int l[1]; \
         int *all[] = {p, s, c, l}, *q = all[t]; \
         p[g] = __isGlobal(q) + 2 * __isShared(q) + 4 * __isConstant(q) + 8 * __isLocal(q);",
    ];
    let expected = [
        [3, 0, 1, 2, 7, 4, 5, 6],
        [28, -7i32 as u32, 2, 3, 4, 5, 6, 7],
        [1, 2, 4, 8, 1, 2, 4, 8],
    ];
    for mode in [ADDRESS, THREAD] {
        for (run, expected) in run(&bodies, mode).into_iter().zip(expected) {
            assert_eq!(run.unwrap()[0].bytes, bytes(expected));
        }
    }
}

#[test]
fn an_earlier_launch_leaves_no_trace() {
    let bodies = [
        "static __device__ int runs[8]; __syncthreads(); p[g] = ++runs[g];",
        "__syncthreads(); p[t] = 1;",
    ];
    let job = Run {
        source: module(&bodies),
        launches: [0, 0, 1].map(launch).into(),
        mode: THREAD,
    };
    let runs = pool().ask(&(), &job).unwrap();
    for run in &runs[..2] {
        assert_eq!(run.as_ref().unwrap()[0].bytes, bytes([1; 8]));
    }
    assert_eq!(runs[2].as_ref().unwrap_err().kind, FaultKind::Sanitizer);
}

#[test]
fn a_block_does_not_inherit_shared_memory() {
    let body = "__shared__ int s[4]; if (g < 4) s[t] = 0; p[g] = s[t] == 0;";
    let buffers = run(&[body], ADDRESS).remove(0).unwrap();
    assert_eq!(buffers[0].bytes, bytes([1, 1, 1, 1, 0, 0, 0, 0]));
}

#[test]
fn only_plain_char_changes_its_sign() {
    let body = "p[g] = t ? (char)n : make_char4(n, 0, 0, 0).x;";
    for (char, plain) in [(Sign::Signed, u32::MAX), (Sign::Unsigned, 255)] {
        let buffers = run(&[body], Mode { char, ..ADDRESS }).remove(0).unwrap();
        let block = [u32::MAX, plain, plain, plain];
        assert_eq!(buffers[0].bytes, bytes(block.repeat(2)));
    }
}

#[test]
fn what_never_ends_hangs_and_what_cannot_run_is_unsupported() {
    let bodies = [
        "while (n) {}",
        "if (t) __syncthreads();",
        r#"asm volatile("mov.u32 %0, %%laneid;" : "=r"(n));"#,
        r#"asm("mov.u32 %0, %%laneid;" : "=r"(n));"#,
    ];
    let kinds = |runs: Runs| Vec::from_iter(runs.into_iter().map(|run| run.unwrap_err().kind));
    let (hang, unsupported) = (FaultKind::Hang, FaultKind::Unsupported);
    let expected = [hang, hang, unsupported, unsupported];
    assert_eq!(kinds(run(&bodies, ADDRESS)), expected);

    let fault = run(&["__activemask();"], ADDRESS).remove(0).unwrap_err();
    assert_eq!(fault.kind, unsupported);
    let reason = fault.message.lines().next().unwrap();
    assert!(reason.contains("__activemask"), "{fault}");
}

#[test]
fn a_standalone_program_checks_itself() {
    let expected = bytes(5..13);
    let bodies = [
        ("p[g] += 5;", ADDRESS, "every value is right"),
        ("p[g] += 5;", THREAD, "every value is right"),
        ("p[g] += 4;", ADDRESS, "byte 0 of argument 0 is 0x04"),
        ("p[g] = n << 1;", ADDRESS, "left shift of negative value"),
        ("p[0] = 1;", THREAD, "data race"),
    ];
    for (body, mode, words) in bodies {
        let (desk, program) = (Desk::new(), Standalone::new(&launch(0), &[&expected], mode));
        let source = format!("#include <cuda.h>\n{}", module(&[body]));
        desk.write(Standalone::SOURCE, Standalone::source(&source));
        for (name, text) in &program.files {
            desk.write(name, text);
        }
        let mut compiler = Command::new("g++");
        compiler.args(&program.arguments).current_dir(desk.path(""));
        Ran::from(compiler.output().unwrap()).exits(0);
        let mut check = Command::new(desk.path(Standalone::PROGRAM));
        let ran = Ran::from(check.output().unwrap());
        assert!(ran.stderr.contains(words), "{}", ran.stderr);
        assert_eq!(ran.status == 0, words == "every value is right");
    }
}

/// With an empty store of tools, which shows that no CUDA compiler is needed.
fn on_host(desk: &Desk, line: &str, compiler: &str) -> Ran {
    let mut command = desk.command(&format!("{line} -b nvrtc --device host"));
    command.env("WARPSMITH_HOME", desk.path("home"));
    command.env("CXX", compiler).output().unwrap().into()
}

#[test]
fn generated_kernels_are_clean_and_right() {
    let ran = on_host(&Desk::new(), "hunt --seeds 0..16 --json", "g++");
    let backend = &ran.exits(0).json()["backends"][0];
    assert_eq!(backend["passed"], 16);
    assert_eq!(backend["device"], "host");
    assert_eq!(backend["checked_through"], "emitter");
}

/// A compiler that first edits each module with `sed`.
fn editing(desk: &Desk, edit: &str) -> String {
    let edit = format!("case \"$*\" in *module.cpp*) sed -i '{edit}' module.cpp; esac");
    desk.script("editing", &format!("#!/bin/sh\n{edit}\nexec g++ \"$@\"\n"));
    desk.path("editing").display().to_string()
}

#[test]
fn a_fault_in_our_own_source_is_our_error() {
    let desk = Desk::new();
    desk.write("k.ws", "buffer out: i32[32]\nkernel { out[gid] = 12345 }");
    let planted = [
        ("12346", "(wrong-result): out[0] is 12346"),
        ("(out[0] = 12345)", "(sanitizer): data race"),
    ];
    for (value, words) in planted {
        let compiler = editing(&desk, &format!("s/= 12345/= {value}/"));
        let ran = on_host(&desk, "run k.ws", &compiler).exits(2);
        let printed = ran.stdout + &ran.stderr;
        assert!(printed.contains(words), "{printed}");
    }
}

#[test]
fn a_module_that_does_not_compile_is_split() {
    let desk = Desk::new();
    let compiler = editing(&desk, "s/void k1(/nonsense k1(/");
    let ran = on_host(&desk, "hunt --seeds 0..2 --json", &compiler).exits(0);
    assert_eq!(ran.json()["backends"][0]["passed"], 2);
}

#[test]
fn a_compiler_that_cannot_sanitize_is_one_clear_error() {
    let desk = Desk::new();
    desk.script(
        "bare",
        "#!/bin/sh\ncase \"$*\" in *=thread*) echo cannot find -ltsan; exit 1; esac\nexec g++ \"$@\"\n",
    );
    let hunt = |compiler| {
        on_host(
            &desk,
            "hunt --seeds 0..1",
            desk.path(compiler).to_str().unwrap(),
        )
    };
    hunt("absent").complains("the device `host` is not available");
    hunt("bare").complains("cannot build with -fsanitize=thread");
    desk.script(
        "blind",
        "#!/bin/sh\nexec g++ \"$@\" -fno-sanitize=undefined\n",
    );
    hunt("blind").complains("the sanitizers miss a planted overflow");
}

#[test]
fn a_generators_prelude_compiles() {
    let source = r#"
        #include <cuda.h>
        #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610 && !defined(__CUDACC_RTC__)
          #include <sm_61_intrinsics.h>
        static __device__ __inline__ int __dp4a(unsigned a, int b, int c) {
            asm volatile ("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(b));
            return c;
        }
        #endif
        using uchar = unsigned char;
        #define uint unsigned int
        extern "C" __global__ void __launch_bounds__(4) k0(int *__restrict__ p, int n) {
            __shared__ alignas(64) int64_t s[4];
            s[threadIdx.x] = make_longlong4_16a(0, 0, 0, __dp4a(n, 0x01020304, 0)).w;
            p[blockIdx.x * 4 + threadIdx.x] = (uint)min(s[threadIdx.x], (int64_t)0);
        }"#;
    let job = Run {
        source: source.to_owned(),
        launches: vec![launch(0)],
        mode: ADDRESS,
    };
    let buffers = pool().ask(&(), &job).unwrap().remove(0).unwrap();
    assert_eq!(buffers[0].bytes, bytes([-10i32 as u32; 8]));
}
