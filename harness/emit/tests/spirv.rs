//! The SPIR-V emitter: how its output reads, and that it means what the reference says.

use rspirv::binary::Disassemble;
use rspirv::dr::{Module, load_words};
use rspirv::spirv::Capability;
use warpsmith_emit::spirv::{ENTRY, PROFILE, emit};
use warpsmith_emulate::{Argument, Launch, Schedule, spirv};
use warpsmith_generate::{Policy, from_seed};
use warpsmith_reference::{Case, Solved, parse};

/// Emits the case, and checks on the emulator that the module leaves the expected buffers.
fn emit_and_compare(solved: &Solved, schedule: Schedule) -> Vec<u32> {
    let (case, words) = (&solved.case, emit(solved));
    let buffers = case.buffers().map(|buffer| buffer.contents().to_bytes());
    let values = case.parameters.iter().map(|value| value.to_bytes());
    let arguments = buffers
        .map(Argument::Buffer)
        .chain(values.map(Argument::Value));
    let launch = Launch {
        entry: ENTRY.into(),
        blocks: case.blocks,
        threads: case.threads,
        arguments: arguments.collect(),
    };
    let actual = spirv::Module::parse(&words).and_then(|module| module.run(&launch, schedule));
    let actual = actual.unwrap_or_else(|trap| panic!("{trap}\n{case}"));
    assert_eq!(actual.len(), solved.expected.len());
    for (actual, expected) in actual.iter().zip(&solved.expected) {
        let name = expected.name;
        let is_defined = actual.undefined.iter().all(|&mask| mask == 0);
        assert!(is_defined, "`{name}` has undefined bits\n{case}");
        assert!(actual.bytes == expected.bytes, "`{name}` is wrong\n{case}");
    }
    words
}

fn module(text: &str) -> Module {
    let case = Case::clone(&parse(text).unwrap().case);
    let solved = Solved::new(case, &PROFILE).unwrap();
    load_words(emit_and_compare(&solved, Schedule::Ascending)).unwrap()
}

/// All but Shader, which every module has.
fn capabilities(text: &str) -> Vec<Capability> {
    let declared = module(text).capabilities.into_iter();
    let all = declared.map(|declaration| declaration.operands[0].unwrap_capability());
    all.filter(|&one| one != Capability::Shader).collect()
}

#[test]
fn both_loop_forms() {
    let text = "
        buffer out: u32[32]
        param trips = 5i32
        kernel {
            let sum = gid
            for@unroll4 i = 0i32 while lt trips step 1i32 {
                switch i {
                    case 1, -1 { continue }
                    case 3 { break }
                }
                sum = add(sum, cast<u32>(i))
            }
            let@memory left = 3u32
            while@rotated@nounroll ne(left, 0u32) {
                left = sub(left, 1u32)
                sum = and@fused(shr(sum, 1u32), 255u32)
            }
            out[gid] = sum
        }";
    insta::assert_snapshot!(module(text).disassemble());
}

#[test]
fn pointers_and_mixed_widths() {
    let text = "
        threads 2
        buffer out: u16x2[4]
        constant table: u32[2] = [7, 9]
        fn@noinline put(to: ptr<global, u16x2>, value: u16x3) {
            to[0u32] as u16x3 @volatile = value
        }
        kernel {
            let three = table[0u8] as u16x3
            barrier
            put(offset(out, mul(thread, 2u32)), three)
        }";
    insta::assert_snapshot!(module(text).disassemble());
}

#[test]
fn a_choice_between_buffers_or_a_stored_pointer_needs_full_variable_pointers() {
    let choosing = |other: &str| {
        capabilities(&format!(
            "buffer a: u32[32]
             buffer b: u32[32]
             kernel {{
                 let p = select(eq(thread, 0u32), a, {other})
                 p[thread] = b[thread]
             }}"
        ))
    };
    assert_eq!(choosing("a"), [Capability::VariablePointersStorageBuffer]);
    let non_uniform = [
        Capability::StorageBufferArrayDynamicIndexing,
        Capability::VariablePointers,
        Capability::ShaderNonUniform,
        Capability::StorageBufferArrayNonUniformIndexing,
    ];
    assert_eq!(choosing("b"), non_uniform);
    let from_memory = "buffer a: u32[32] kernel { let@memory p = a  p[thread] = 1u32 }";
    assert_eq!(capabilities(from_memory), [Capability::VariablePointers]);
}

#[test]
fn narrow_storage_is_declared_only_where_it_is_used() {
    let text = "
        buffer out: u16[32]
        param byte = 1u8
        kernel { out[thread] = cast<u16>(byte) }";
    let expected = [
        Capability::Int16,
        Capability::Int8,
        Capability::StorageBuffer16BitAccess,
        Capability::StoragePushConstant8,
    ];
    assert_eq!(capabilities(text), expected);
}

#[test]
fn generated_kernels_agree_with_the_reference() {
    let schedules = [Schedule::Ascending, Schedule::Descending];
    for (seed, schedule) in (0..300).zip(schedules.into_iter().cycle()) {
        let generated = from_seed(seed, &PROFILE, &Policy::default()).expect("a kernel");
        emit_and_compare(&generated, schedule);
    }
}
