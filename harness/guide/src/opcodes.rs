//! Reads the instructions of a compiler's output, without their registers and numbers.

use std::collections::HashMap;

use elf::ElfBytes;
use elf::abi::SHF_EXECINSTR;
use elf::endian::LittleEndian;
use warpsmith_backends::{Artifact, Language};

#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Instruction {
    pub opcode: String,
    /// Its modifiers and types.
    pub form: String,
}

pub fn of(artifact: &Artifact) -> Vec<Instruction> {
    match artifact.language {
        Language::Ptx => artifact.text().lines().filter_map(ptx).collect(),
        Language::Llvm | Language::Native => artifact.text().lines().filter_map(llvm).collect(),
        Language::Spirv => spirv(&artifact.words()),
        Language::Cubin => cubin(&artifact.bytes).unwrap_or_default(),
        _ => Vec::new(),
    }
}

fn ptx(line: &str) -> Option<Instruction> {
    let mut words = line.split(|c: char| c.is_whitespace() || "{};".contains(c));
    let name = words.find(|word| !word.is_empty() && !word.starts_with('@'))?;
    // The arguments of a call have lines of their own, with neither a modifier nor a semicolon.
    let is_statement = name.contains('.') || line.contains(';');
    (name.starts_with(|c: char| c.is_ascii_lowercase()) && is_statement).then_some(())?;
    let (opcode, form) = name.split_once('.').unwrap_or((name, ""));
    Some(Instruction {
        opcode: opcode.to_owned(),
        form: form.to_owned(),
    })
}

fn llvm(line: &str) -> Option<Instruction> {
    let line = line.strip_prefix("  ")?;
    let line = line.split_once(" = ").map_or(line, |(_, rest)| rest);
    let line = line.strip_prefix("tail ").unwrap_or(line);
    let (opcode, rest) = line.split_once(' ').unwrap_or((line, ""));
    opcode.starts_with(char::is_lowercase).then_some(())?;
    // An intrinsic's name has its types. Otherwise all up to the first operand counts, and the
    // result of a cast.
    let form = match rest.split_once("@llvm.") {
        Some((_, call)) => call.split('(').next()?.to_owned(),
        None if opcode == "call" => String::new(),
        None => {
            let (mut head, mut bracket) = (String::new(), false);
            for word in rest.split(' ') {
                bracket |= word.starts_with('<') && !head.contains('>');
                if !bracket && !word.starts_with(char::is_lowercase) {
                    break;
                }
                bracket &= !word.contains('>');
                head += word;
                if word.ends_with(',') {
                    break;
                }
            }
            head + rest.rsplit_once(" to ").map_or("", |(_, result)| result)
        }
    };
    let opcode = opcode.to_owned();
    Some(Instruction { opcode, form })
}

fn spirv(words: &[u32]) -> Vec<Instruction> {
    const HEADER: usize = 5;
    const EXTENDED: u32 = 12;
    const INTEGER: u32 = 21;
    const VECTOR: u32 = 23;
    let (mut all, mut types) = (Vec::new(), HashMap::<u32, String>::new());
    let mut rest = words.get(HEADER..).unwrap_or_default();
    while let Some(&first) = rest.first()
        && let Some(([_, operands @ ..], after)) = rest.split_at_checked(first as usize >> 16)
    {
        rest = after;
        let name = |id: &u32| types.get(id).cloned();
        let mut opcode = (first & 0xffff).to_string();
        let form = operands.first().and_then(name).unwrap_or_default();
        match (first & 0xffff, operands) {
            (INTEGER, [id, bits, sign]) => drop(types.insert(*id, format!("{bits}.{sign}"))),
            (VECTOR, [id, lane, lanes]) => {
                let lane = name(lane).unwrap_or_default();
                types.insert(*id, format!("{lane}x{lanes}"));
            }
            (EXTENDED, [_, _, _, number, ..]) => opcode += &format!(".{number}"),
            _ => {}
        }
        all.push(Instruction { opcode, form });
    }
    all
}

/// From sm_70 on an instruction has 128 bits. The lowest nine are its opcode, and the next three
/// tell the kinds of its operands.
fn cubin(bytes: &[u8]) -> Option<Vec<Instruction>> {
    let file = ElfBytes::<LittleEndian>::minimal_parse(bytes).ok()?;
    let mut all = Vec::new();
    for section in file.section_headers()? {
        if section.sh_flags & u64::from(SHF_EXECINSTR) != 0 {
            let (code, _) = file.section_data(&section).ok()?.0.as_chunks();
            let words = code.iter().copied().map(u128::from_le_bytes);
            all.extend(words.map(|word| Instruction {
                opcode: (word & 0x1ff).to_string(),
                form: (word >> 9 & 7).to_string(),
            }));
        }
    }
    Some(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(artifact: Artifact) -> Vec<String> {
        let show = |one: Instruction| format!("{} {}", one.opcode, one.form);
        of(&artifact).into_iter().map(show).collect()
    }

    #[test]
    fn ptx_loses_its_directives_labels_guards_and_operands() {
        let text = ".entry k0(\n{\n\t.reg .b32 %r<3>;\n// a.b\n$L1:\n\t@!%p1 bra $L1;
            mad.lo.s32 %r1, %r2, 7, %r1;\n\tcall.uni f,\n\t(\n\tparam0\n\t);\n\tret;\n}";
        let expected = ["bra ", "mad lo.s32", "call uni", "ret "];
        assert_eq!(read(Artifact::new(Language::Ptx, text)), expected);
    }

    #[test]
    fn llvm_keeps_flags_types_and_intrinsics_but_no_values() {
        let text = "define void @k0() {\nentry:
  %a = add nuw <2 x i8> %x, <i8 1, i8 2>
  %b = add nuw <2 x i8> <i8 3, i8 4>, %a
  %c = zext i8 7 to i32
  %d = tail call i32 @llvm.abs.i32(i32 %c, i1 false)
  %e = load i32, ptr @k0_g3
    i32 4, label %l\n}";
        let expected = [
            "add nuw<2xi8>",
            "add nuw<2xi8>",
            "zext i8i32",
            "call abs.i32",
            "load i32,",
        ];
        assert_eq!(read(Artifact::new(Language::Llvm, text)), expected);
    }

    #[test]
    fn spirv_types_are_spelled_out_and_damage_ends_the_reading() {
        let (int, vector) = ([4 << 16 | 21, 7, 16, 1], [4 << 16 | 23, 8, 7, 4]);
        let (negate, empty) = ([4 << 16 | 126, 8, 10, 9], [126]);
        let words = [&[0; 5][..], &int, &vector, &negate, &empty].concat();
        assert_eq!(read(Artifact::spirv(&words)), ["21 ", "23 ", "126 16.1x4"]);
    }
}
