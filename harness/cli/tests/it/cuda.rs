//! NVRTC, ptxas and the GPU.

use warpsmith_backends::devices::{FaultKind, cuda};
use warpsmith_backends::toolchain::{Choice, IfMissing, Origin, Store};
use warpsmith_backends::tools::{Rejection, nvrtc, ptxas};
use warpsmith_backends::worker::Pool;
use warpsmith_emulate::{Argument, Launch};

use crate::fixtures::{bytes, managed, pool};

pub const SOURCE: &str = r#"
extern "C" __global__ void add(unsigned char k, unsigned *data) {
    data[blockIdx.x * blockDim.x + threadIdx.x] += k;
}
extern "C" __global__ void stray(unsigned char k, unsigned *data) {
    data[1ull << 40] = k;
}
"#;

pub fn compile(pool: &Pool, source: &str, architecture: u32) -> Result<String, Rejection> {
    let job = nvrtc::Compile {
        source: source.into(),
        flags: vec![format!("-arch=compute_{architecture}")],
    };
    pool.ask(&managed("nvrtc"), &job).unwrap()
}

fn assemble(pool: &Pool, ptx: &str, architecture: u32) -> Result<Vec<u8>, Rejection> {
    let job = ptxas::Assemble {
        ptx: ptx.into(),
        flags: vec![format!("-arch=sm_{architecture}")],
    };
    pool.ask(&managed("ptxas"), &job).unwrap()
}

pub fn launch(entry: &str) -> Launch {
    Launch {
        entry: entry.into(),
        blocks: 2,
        threads: 4,
        arguments: vec![Argument::Value(vec![5]), Argument::Buffer(bytes(0..8))],
    }
}

#[test]
fn source_becomes_ptx_and_then_a_cubin() {
    let pool = pool();
    let ptx = compile(&pool, SOURCE, 90).unwrap();
    assert!(ptx.contains(".target sm_90") && ptx.contains(".entry add"));
    assert!(assemble(&pool, &ptx, 90).unwrap().starts_with(b"\x7fELF"));
}

#[test]
fn rejections_carry_the_log() {
    let pool = pool();
    let rejection = compile(&pool, "__global__ void k() { nonesuch(); }", 90).unwrap_err();
    assert_eq!(rejection.status, "NVRTC_ERROR_COMPILATION");
    assert!(rejection.log.contains("nonesuch"), "{rejection}");
    let rejection = compile(&pool, SOURCE, 1).unwrap_err();
    assert_eq!(rejection.status, "NVRTC_ERROR_INVALID_OPTION");

    let ptx = compile(&pool, SOURCE, 90).unwrap();
    let rejection = assemble(&pool, &ptx.replace("ret;", "nonesuch;"), 90).unwrap_err();
    assert!(rejection.log.contains("kernel.ptx, line"), "{rejection}");
}

#[test]
fn versions_of_a_tool_work_side_by_side() {
    let pool = pool();
    for (version, has_volta) in [("@11.8", true), ("", false)] {
        let (nvrtc, ptxas) = (format!("nvrtc{version}"), format!("ptxas{version}"));
        for architectures in [
            pool.ask(&managed(&nvrtc), &nvrtc::Architectures).unwrap(),
            pool.ask(&managed(&ptxas), &ptxas::Architectures).unwrap(),
        ] {
            assert!(architectures.is_sorted() && architectures.contains(&90));
            assert_eq!(architectures.contains(&70), has_volta);
        }
    }
}

#[test]
fn every_installed_release_reports_its_pinned_version() {
    let (pool, store) = (pool(), Store::open().unwrap());
    managed("nvrtc");
    // A managed Vulkan driver brings its loader, which the machine may lack for a user's build.
    let releases = store.list().into_iter();
    for managed in releases.filter(|found| found.path.extension() != Some("json".as_ref())) {
        let (tool, path) = (managed.tool, managed.path.parent().unwrap().to_owned());
        let choices = [Choice::Path { tool, path }];
        let found = store
            .locate(tool, &choices, IfMissing::Fail, &pool)
            .unwrap();
        // TVM is pinned by its series, or by the package that its fork comes in.
        let version = match managed.version.as_str() {
            "tilelang-0.1.6.post2" => "0.22.dev0",
            "tilelang-0.1.8" => "0.23.dev0",
            "tilelang-0.1.16" => "0.25.dev0",
            "0.25" => "0.25.0.post1",
            "0.27" => "0.27.0.post1",
            pinned => pinned,
        };
        assert_eq!((found.origin, &*found.version), (Origin::User, version));
    }
}

#[test]
fn the_probe_describes_the_gpu_or_its_absence() {
    match pool().ask(&(), &cuda::Probe).unwrap() {
        Ok(gpu) => assert!(gpu.architecture >= 35),
        Err(reason) => assert!(reason.contains("driver"), "{reason}"),
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_fault_on_the_gpu_costs_one_worker() {
    let pool = pool();
    let gpu = pool.ask(&(), &cuda::Probe).unwrap().unwrap();
    let ptx = compile(&pool, SOURCE, gpu.architecture).unwrap();
    let job = cuda::Run {
        cubin: assemble(&pool, &ptx, gpu.architecture).unwrap(),
        launches: ["add", "add", "stray", "add"].map(launch).into(),
    };
    for _ in 0..2 {
        let runs = pool.ask(&(), &job).unwrap();
        assert_eq!(runs[0].as_ref().unwrap()[0].bytes, bytes(5..13));
        assert_eq!(runs[1], runs[0]);
        assert_eq!(runs[2].as_ref().unwrap_err().kind, FaultKind::BadAccess);
        assert_eq!(runs[3].as_ref().unwrap_err().kind, FaultKind::NotRun);
    }
}
