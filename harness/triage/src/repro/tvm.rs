//! What a finding on a TVM backend has besides: a test in the style of TVM's own.

use serde::Serialize;
use warpsmith_backends::devices::host::{Mode, Sanitizers, Sign, Standalone};
use warpsmith_backends::tools::tvm::{GENERATOR, Spelled};
use warpsmith_backends::{Device, Kind, Language, launch, worker};
use warpsmith_reference::Constant;

use super::recipe::Check;
use super::{Evidence, Files, template};

pub(super) const TEST: &str = "test_kernel.py";

#[derive(Serialize)]
struct Test {
    function: String,
    spelled: Spelled,
    device: &'static str,
    /// Only a build of TVM with the device's runtime has its output compiled or validated.
    needs_runtime: bool,
    /// Empty if building is enough to fail.
    buffers: Vec<Buffer>,
}

#[derive(Serialize)]
struct Buffer {
    name: char,
    length: usize,
    dtype: String,
    initial: String,
    expected: String,
}

/// Nothing, unless the chain starts with TVM.
pub(super) fn files(evidence: &Evidence, check: Check) -> Result<Files, worker::Error> {
    let Some(spelled) = evidence.chain.spelled_for_tvm(evidence.case)? else {
        return Ok(Files::new());
    };
    let function = evidence.trace.source.text();
    let test = Test {
        buffers: match check {
            Check::Stage | Check::Output => Vec::new(),
            _ => buffers(evidence, &function),
        },
        device: match evidence.chain.backend.devices[0] {
            Device::Cuda => "cuda",
            Device::Vulkan => "vulkan",
            Device::Emulator | Device::Host => "cpu",
        },
        needs_runtime: evidence.failure.kind == Kind::InvalidOutput
            && evidence.chain.backend.devices[0] != Device::Host,
        function,
        spelled,
    };
    let mut files = vec![
        (TEST, template::render("test_kernel.py.jinja", test)),
        ("generate.py", GENERATOR.to_owned()),
    ];
    if check == Check::Host {
        files.extend(on_host(evidence, Sign::Signed).files);
    }
    let owned = |(name, text): (&str, String)| (name.to_owned(), text.into_bytes());
    Ok(files.into_iter().map(owned).collect())
}

/// The program that runs the generated CUDA on the CPU.
pub(super) fn on_host(evidence: &Evidence, char: Sign) -> Standalone {
    let outputs = evidence.case.expected.iter();
    let expected: Vec<_> = outputs.map(|output| &output.bytes[..]).collect();
    let sanitizers = Sanitizers::UndefinedAndAddress;
    let launch = launch(evidence.case, evidence.position, Language::Cuda);
    Standalone::new(&launch, &expected, Mode { char, sanitizers })
}

fn buffers(evidence: &Evidence, function: &str) -> Vec<Buffer> {
    let case = evidence.case;
    let declarations = function.split("T.Buffer(").skip(1);
    let dtypes = declarations.filter_map(|declaration| declaration.split('"').nth(1));
    let each = case.buffers().zip(&case.expected).zip(dtypes).zip('A'..);
    let buffers = each.map(|(((region, output), dtype), name)| {
        let (scalar, lanes) = dtype.split_once('x').unwrap_or((dtype, "1"));
        let lanes = lanes.parse().expect("the emitter writes a number");
        let initial = region.contents();
        let expected = Constant::from_bytes(initial.scalar, &output.bytes);
        Buffer {
            name,
            length: initial.lanes.len() / lanes,
            dtype: dtype.to_owned(),
            expected: array(&expected, scalar, lanes),
            initial: array(&initial, scalar, lanes),
        }
    });
    buffers.collect()
}

/// NumPy has a column for each lane of a vector.
fn array(values: &Constant, scalar: &str, lanes: usize) -> String {
    let numbers = values.lanes.iter().map(|&lane| values.scalar.value(lane));
    let numbers: Vec<_> = numbers.collect();
    let flat = match numbers.iter().all(|&number| number == numbers[0]) {
        true => format!("np.full({}, {}, \"{scalar}\")", numbers.len(), numbers[0]),
        false => format!("np.array({numbers:?}, \"{scalar}\")"),
    };
    match lanes {
        1 => flat,
        _ => format!("{flat}.reshape(-1, {lanes})"),
    }
}
