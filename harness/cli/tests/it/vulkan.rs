//! SPIRV-Tools and the Vulkan device.

use warpsmith_backends::devices::FaultKind;
use warpsmith_backends::devices::vulkan::{Feature, Probe, Run};
use warpsmith_backends::toolchain::{Installation, Store, Tool};
use warpsmith_backends::tools::spirv_tools::{Assemble, Disassemble, Validate};
use warpsmith_backends::worker::Pool;
use warpsmith_emulate::{Argument, Launch};

use crate::fixtures::{bytes, managed, pool};

const MODULE: &str = include_str!("two_entries.spvasm");

fn assemble(pool: &Pool, text: &str) -> Vec<u32> {
    let job = Assemble { text: text.into() };
    pool.ask(&managed("spirv-tools"), &job).unwrap().unwrap()
}

/// The default driver, any other that is installed, and the machine's own.
fn drivers(pool: &Pool) -> Vec<Installation> {
    managed("vulkan-driver");
    let mut drivers = Store::open().unwrap().list();
    drivers.retain(|found| found.tool == Tool::VulkanDriver);
    drivers.extend(Tool::VulkanDriver.on_system(pool).unwrap());
    drivers
}

fn launch(entry: &str, blocks: u32, threads: u32, arguments: Vec<Argument>) -> Launch {
    Launch {
        entry: entry.into(),
        blocks,
        threads,
        arguments,
    }
}

#[test]
fn a_module_survives_disassembly_and_is_validated_for_vulkan() {
    let (pool, tools) = (pool(), managed("spirv-tools"));
    let words = assemble(&pool, MODULE);
    let text = pool.ask(&tools, &Disassemble { words }).unwrap().unwrap();
    assert!(text.contains("%uint_3 = OpConstant %uint 3"), "{text}");
    assert!(text.contains("Version: 1.5"), "{text}");
    let words = assemble(&pool, &text);
    assert_eq!(pool.ask(&tools, &Validate { words }).unwrap(), Ok(()));

    // Only Vulkan demands a binding.
    let words = assemble(&pool, &MODULE.replace("OpDecorate %in Binding 0", ""));
    let rejection = pool.ask(&tools, &Validate { words }).unwrap().unwrap_err();
    assert!(rejection.log.contains("Binding"), "{rejection}");
}

#[test]
fn malformed_input_is_rejected() {
    let (pool, tools) = (pool(), managed("spirv-tools"));
    let text = "OpCapability Shader\nOpNonesuch".into();
    let rejection = pool.ask(&tools, &Assemble { text }).unwrap().unwrap_err();
    assert!(rejection.log.starts_with("2:1: "), "{rejection}");
    for words in [vec![], vec![7; 9]] {
        let job = Disassemble { words };
        assert!(pool.ask(&tools, &job).unwrap().is_err());
    }
}

#[test]
fn the_probe_describes_lavapipe() {
    let driver = managed("vulkan-driver");
    let device = pool().ask(&driver, &Probe).unwrap();
    assert_eq!(device.driver_version, driver.version);
    assert!(device.name.contains("llvmpipe") && !device.is_gpu);
    assert!(device.features.contains(&Feature::VariablePointers));
}

#[test]
fn every_driver_binds_buffers_and_push_constants() {
    let pool = pool();
    let arguments = vec![
        Argument::Value(vec![200]),
        Argument::Buffer(bytes(0..8)),
        Argument::Value(bytes([1000])),
        Argument::Buffer(bytes([0; 8])),
    ];
    let job = Run {
        words: assemble(&pool, MODULE),
        launches: vec![
            launch("nonesuch", 2, 4, arguments.clone()),
            launch("add", 2, 1 << 20, arguments.clone()),
            launch("add", 2, 4, arguments),
            launch("count", 1, 1, vec![Argument::Buffer(bytes([3]))]),
        ],
    };
    for driver in drivers(&pool) {
        let runs = pool.ask(&driver, &job).unwrap();
        assert_eq!(runs[0].as_ref().unwrap_err().kind, FaultKind::Invalid);
        assert_eq!(runs[1].as_ref().unwrap_err().kind, FaultKind::Unsupported);
        let buffers = runs[2].as_ref().unwrap();
        assert_eq!(buffers[0].bytes, bytes(0..8), "{driver}");
        assert_eq!(buffers[1].bytes, bytes(1200..1208), "{driver}");
        assert_eq!(runs[3].as_ref().unwrap()[0].bytes, bytes([13]), "{driver}");
    }
}

#[test]
fn a_module_is_unsupported_exactly_where_a_feature_is_missing() {
    let pool = pool();
    let needy = "OpCapability Shader\nOpCapability StorageBufferArrayNonUniformIndexing\n";
    let words = assemble(&pool, &MODULE.replace("OpCapability Shader\n", needy));
    for driver in drivers(&pool) {
        let features = pool.ask(&driver, &Probe).unwrap().features;
        let launches = vec![launch("count", 1, 1, vec![Argument::Buffer(bytes([1]))])];
        let words = words.clone();
        let runs = pool.ask(&driver, &Run { words, launches }).unwrap();
        let fault = runs[0].as_ref().err().map(|fault| fault.kind);
        let lacks = !features.contains(&Feature::ShaderStorageBufferArrayNonUniformIndexing);
        assert_eq!(fault, lacks.then_some(FaultKind::Unsupported));
    }
}

#[test]
fn the_probe_knows_which_drivers_cut_long_loops_short() {
    const STEPS: u32 = 100_000;
    let pool = pool();
    let job = Run {
        words: assemble(&pool, MODULE),
        launches: vec![launch(
            "count",
            1,
            1,
            vec![Argument::Buffer(bytes([STEPS]))],
        )],
    };
    let after = |steps| (0..steps).fold(0u32, |x, _| x.wrapping_mul(3).wrapping_add(1));
    for driver in drivers(&pool) {
        let limit = pool.ask(&driver, &Probe).unwrap().loop_limit;
        let buffers = pool.ask(&driver, &job).unwrap().remove(0).unwrap();
        let expected = bytes([after(limit.unwrap_or(STEPS))]);
        assert_eq!(buffers[0].bytes, expected, "{driver}");
    }
}
