//! The definitions that a source file needs and its compiler lacks.

use std::collections::{HashMap, HashSet};

use warpsmith_reference::{Data, Space};

use super::Dialect;
use super::types::{CType, MEMBERS, has_array, is_native, native};

/// Puts before `code` a definition of each word that needs one. A word that is used once, and only
/// stands for one of clang's builtins or attributes, gives way to that.
pub(super) fn complete(mut code: String, dialect: Dialect) -> String {
    if dialect == Dialect::Clang {
        code = replace_lone(&code, builtin);
    }
    let mut lines = Vec::new();
    collect(&code, dialect, &mut HashSet::new(), &mut lines);
    let (mut macros, others): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|line| line.starts_with('#'));
    let joined = |lines: &[String]| -> String { lines.iter().flat_map(|l| [l, "\n"]).collect() };
    let mut rest = joined(&others) + "\n" + &code;
    if dialect == Dialect::Clang {
        rest = replace_lone(&rest, attribute);
        macros.retain(|line| words(line).nth(1).is_some_and(|word| rest.contains(word)));
    }
    (joined(&macros) + &rest).trim_start().to_owned()
}

fn is_separator(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '_'
}

/// Replaces each word that has a `meaning` and stands only once.
fn replace_lone(code: &str, meaning: fn(&str) -> Option<String>) -> String {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for word in words(code) {
        *uses.entry(word).or_default() += 1;
    }
    let mut text = String::with_capacity(code.len());
    for piece in code.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let lone = (uses.get(word) == Some(&1)).then(|| meaning(word));
        text.extend([
            lone.flatten().as_deref().unwrap_or(word),
            &piece[word.len()..],
        ]);
    }
    text
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(is_separator).filter(|word| !word.is_empty())
}

fn collect(code: &str, dialect: Dialect, seen: &mut HashSet<String>, lines: &mut Vec<String>) {
    for word in words(code) {
        if seen.contains(word) {
            continue;
        }
        seen.insert(word.into());
        if let Some(line) = definition(word, dialect) {
            collect(&line, dialect, seen, lines);
            lines.push(line);
        }
    }
}

pub(super) fn definition(word: &str, dialect: Dialect) -> Option<String> {
    if let Some(ty) = vector(word).filter(|&ty| !is_native(ty)) {
        return Some(structure(word, ty, ty.align().into()));
    }
    if let Some(ty) = word.strip_prefix("param_").and_then(vector) {
        return Some(structure(word, ty, ty.bytes()));
    }
    match dialect {
        Dialect::Nvrtc => None,
        Dialect::Clang => qualifier(word)
            .or_else(|| space_pointer(word))
            .or_else(|| clang_type(word))
            .or_else(|| function(word)),
    }
}

fn vector(name: &str) -> Option<Data> {
    name.parse().ok().filter(|ty: &Data| ty.is_vector())
}

fn structure(name: &str, ty: Data, align: usize) -> String {
    let members = match has_array(ty) {
        true => format!("s[{}]", ty.lanes),
        false => MEMBERS[..ty.lanes.into()].join(", "),
    };
    let lane = CType::from(ty.scalar);
    format!("struct __align__({align}) {name} {{ {lane} {members}; }};")
}

fn qualifier(word: &str) -> Option<String> {
    match word {
        "__align__" => Some(format!("#define {word}(n) __attribute__((aligned(n)))")),
        _ => Some(format!("#define {word} {}", attribute(word)?)),
    }
}

fn attribute(word: &str) -> Option<String> {
    Some(match word {
        "__global__" | "__device__" | "__shared__" | "__constant__" => {
            format!("__attribute__(({}))", word.trim_matches('_'))
        }
        "__forceinline__" => "inline __attribute__((always_inline))".to_owned(),
        _ => return None,
    })
}

/// The name of clang's type for a pointer into a space.
pub(super) fn pointer_into(space: Space) -> String {
    format!("__{space}_pointer")
}

fn space_pointer(word: &str) -> Option<String> {
    let number = match word.strip_prefix("__")?.strip_suffix("_pointer")?.parse() {
        Ok(Space::Global) => 1,
        Ok(Space::Shared) => 3,
        Ok(Space::Constant) => 4,
        Ok(Space::Local) => 5,
        Ok(Space::Generic) | Err(_) => return None,
    };
    Some(format!(
        "typedef void __attribute__((address_space({number}))) *{word};"
    ))
}

fn clang_type(word: &str) -> Option<String> {
    if let Some(ty) = native(word) {
        return Some(structure(word, ty, ty.align().into()));
    }
    let simd = |name: &str| name.strip_prefix("simd_").and_then(vector);
    let (base, attributes) = match word.split_once("_align") {
        Some((name, align)) => {
            let scalar = || name.parse().ok().map(CType::Data);
            let base = simd(name).map(CType::Simd).or_else(scalar)?;
            (base, format!("may_alias, aligned({align})"))
        }
        None => {
            let ty = simd(word)?;
            (ty.scalar.into(), format!("ext_vector_type({})", ty.lanes))
        }
    };
    Some(format!(
        "typedef {base} {word} __attribute__(({attributes}));"
    ))
}

/// CUDA's functions, on clang's builtins.
fn function(word: &str) -> Option<String> {
    let (result, parameters, value) = intrinsic(word)
        .map(|(result, parameters, value)| (result.into(), parameters.into(), value.into()))
        .or_else(|| constructor(word))
        .or_else(|| space_test(word))?;
    Some(format!(
        "static __device__ __forceinline__ {result} {word}({parameters}) {{ return {value}; }}"
    ))
}

fn constructor(word: &str) -> Option<(String, String, String)> {
    let name = word.strip_prefix("make_")?;
    let ty = native(name)?;
    let (lane, members) = (CType::from(ty.scalar), &MEMBERS[..ty.lanes.into()]);
    let parameters: Vec<_> = members.iter().map(|member| lane.declare(member)).collect();
    let value = format!("{{{}}}", members.join(", "));
    Some((name.into(), parameters.join(", "), value))
}

fn space_test(word: &str) -> Option<(String, String, String)> {
    let space = word.strip_prefix("__is")?.to_lowercase();
    let test = format!("__nvvm_isspacep_{}(p)", space.replace("constant", "const"));
    Some(("unsigned".into(), "const void *p".into(), test))
}

/// What to call in place of a function that only passes its arguments on.
fn builtin(word: &str) -> Option<String> {
    let owned = |(_, _, value): (_, _, &str)| value.to_owned();
    let value = intrinsic(word)
        .map(owned)
        .or(space_test(word).map(|f| f.2))?;
    let (callee, arguments) = value.split_once('(')?;
    match arguments {
        _ if callee.contains(is_separator) => None,
        // The special registers are signed.
        ")" => Some(format!("(unsigned){callee}")),
        "a)" | "p)" => Some(callee.to_owned()),
        _ => None,
    }
}

/// The result type, the parameters and the value.
fn intrinsic(word: &str) -> Option<(&'static str, &'static str, &'static str)> {
    const WORD: &str = "unsigned";
    const LONG: &str = "unsigned long long";
    const FUNNEL: &str = "unsigned lo, unsigned hi, unsigned n";
    Some(match word {
        "threadIdx_x" => (WORD, "", "__nvvm_read_ptx_sreg_tid_x()"),
        "blockIdx_x" => (WORD, "", "__nvvm_read_ptx_sreg_ctaid_x()"),
        "blockDim_x" => (WORD, "", "__nvvm_read_ptx_sreg_ntid_x()"),
        "gridDim_x" => (WORD, "", "__nvvm_read_ptx_sreg_nctaid_x()"),
        "__popc" => ("int", "unsigned a", "__builtin_popcount(a)"),
        "__popcll" => ("int", "unsigned long long a", "__builtin_popcountll(a)"),
        "__clz" => ("int", "int a", "a ? __builtin_clz(a) : 32"),
        "__clzll" => ("int", "long long a", "a ? __builtin_clzll(a) : 64"),
        "__brev" => (WORD, "unsigned a", "__builtin_bitreverse32(a)"),
        "__brevll" => (LONG, "unsigned long long a", "__builtin_bitreverse64(a)"),
        "__mulhi" => ("int", "int a, int b", "(long long)a * b >> 32"),
        "__umulhi" => (
            WORD,
            "unsigned a, unsigned b",
            "(unsigned long long)a * b >> 32",
        ),
        "__mul64hi" => (
            "long long",
            "long long a, long long b",
            "(__int128)a * b >> 64",
        ),
        "__umul64hi" => (
            LONG,
            "unsigned long long a, unsigned long long b",
            "(unsigned __int128)a * b >> 64",
        ),
        "__funnelshift_l" => (
            WORD,
            FUNNEL,
            "n % 32 ? hi << n % 32 | lo >> (32 - n % 32) : hi",
        ),
        "__funnelshift_r" => (
            WORD,
            FUNNEL,
            "n % 32 ? lo >> n % 32 | hi << (32 - n % 32) : lo",
        ),
        // The top bit of a nibble makes `prmt` spread the byte's sign, which CUDA's does not.
        "__byte_perm" => (
            WORD,
            "unsigned a, unsigned b, unsigned s",
            "__nvvm_prmt(a, b, s & 0x7777)",
        ),
        _ => return None,
    })
}
