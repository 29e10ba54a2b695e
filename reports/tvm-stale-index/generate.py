"""Have TVM generate the code for the function `kernel` of a TVMScript file.

    python generate.py --target cuda [OPTION...] kernel.py -o tvm.cu

The code is TVM's own but for its interface: the entry point gets a fixed name and takes every
buffer, in order, although TVM leaves out those that it does not use.
"""

import argparse
import array
import functools
import importlib
import os
import re
import sys
import traceback
from pathlib import Path
from typing import Any

# TVM is to hand over its source and its SPIR-V without compiling or judging them.
os.environ["TVM_COMPILE_FORCE_FALLBACK"] = "1"
os.environ["TVM_VULKAN_DISABLE_SHADER_VALIDATION"] = "1"

tvm: Any = importlib.import_module("tvm")
DIALECT = "tirx" if hasattr(tvm, "tirx") else "tir"
tir: Any = getattr(tvm, DIALECT)
T: Any = importlib.import_module(f"tvm.script.{DIALECT}")

# Releases before 0.22 have older names for these.
if not hasattr(tvm, "register_global_func"):
    tvm.register_global_func = tvm.register_func
    tvm.runtime.Module.imports = tvm.runtime.Module.imported_modules
    tvm.runtime.Module.inspect_source = tvm.runtime.Module.get_source

VULKAN = {
    "kind": "vulkan",
    "vulkan_api_version": 1 << 22 | 2 << 12,
    "max_spirv_version": 0x10300,
    "max_num_threads": 1024,
    "max_shared_memory_per_block": 32768,
    "max_per_stage_descriptor_storage_buffer": 16,
    "supports_int8": True,
    "supports_int16": True,
    "supports_int64": True,
    "supports_8bit_buffer": True,
    "supports_16bit_buffer": True,
    "supports_storage_buffer_storage_class": True,
}

# A key is the end of the name of a pass configuration, whose beginning changes between releases.
CONFIGURATIONS: dict[str, dict[str, Any]] = {
    "ldg32": {"ldg32": True},
    "prove": {
        "Simplify": {
            "transitively_prove_inequalities": True,
            "convert_boolean_to_and_of_ors": True,
            "apply_constraints_to_boolean_branches": True,
        }
    },
    "unroll": {"UnrollLoop": {"auto_max_step": 64, "explicit_unroll": True}},
    "partition": {"LoopPartition": {"partition_const_loop": True}},
    "hoist": {"HoistIfThenElse": {"support_block_scope_hoisting": True}},
    "predicate": {"enable_buffer_level_predication": True},
}

EMPTY_KERNEL = 'extern "C" __global__ void kernel_kernel() {}\n'
INTEGER_TYPES = "".join(
    f"typedef signed {name} int{bits}_t;\ntypedef unsigned {name} uint{bits}_t;\n"
    for bits, name in [(8, "char"), (16, "short"), (32, "int"), (64, "long long")]
)
CONSTRUCTOR = r"^(\w+)::\1$|[Mm]ake_?[Cc]onst"
# These stand in a stack where a function has no symbol of its own, and vary with the kernel.
TRAVERSAL = r"^(Object|Expr|Stmt|StmtExpr)(Visitor|Mutator|Functor)::|::MapHelper"
OP_NAME, OP_ENTRY_POINT, OP_DECORATE, BINDING = 5, 15, 71, 33


class UnsupportedError(Exception):
    """The code may be right, but it cannot be launched as the kernel is."""


def parser() -> argparse.ArgumentParser:
    """Describe the options that say how to compile."""
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--target", choices=["cuda", "vulkan", "llvm"], required=True)
    options.add_argument("--arch", default="sm_80")
    options.add_argument("--pipeline", default="default")
    options.add_argument("--config", choices=CONFIGURATIONS, action="append", default=[])
    options.add_argument("--without", metavar="PASS")
    return options


def target(options: argparse.Namespace) -> dict[str, Any]:
    """Give the argument of `tvm.target.Target`."""
    targets: dict[str, dict[str, Any]] = {
        "cuda": {"kind": "cuda", "arch": options.arch},
        "vulkan": VULKAN,
        "llvm": {"kind": "llvm"},
    }
    return targets[options.target]


def context(options: argparse.Namespace) -> dict[str, Any]:
    """Give the arguments of `PassContext`, in the names that this release has."""
    keys = [str(key) for key in tvm.transform.PassContext.list_configs()]
    config = {
        key: value
        for name in options.config
        for ending, value in CONFIGURATIONS[name].items()
        for key in keys
        if key.endswith(ending)
    }
    disabled = []
    if options.without == "VectorizeLoop":
        # Something must still turn such loops into serial ones.
        config[f"{DIALECT}.disable_vectorize"] = True
    elif options.without:
        disabled = [name for name in pass_names() if options.without in name]
    arguments = {"config": config, "disabled_pass": disabled}
    return {name: value for name, value in arguments.items() if value}


@functools.cache
def pass_names() -> list[str]:
    """List the passes of the default pipeline."""
    names = []

    class Recorder:
        def run_before_pass(self, _module: object, info: Any) -> None:
            names.append(str(info.name))

    recorder = tvm.ir.instrument.pass_instrument(Recorder)()
    with tvm.transform.PassContext(instruments=[recorder]):
        empty = tir.PrimFunc([], tir.Evaluate(0)).with_attr("global_symbol", "empty")
        tir.build(empty, target="c")
    return sorted(set(names))


def generate(script: str, options: argparse.Namespace) -> bytes:
    """Give CUDA source, SPIR-V or LLVM IR. No SPIR-V means that the kernel does nothing."""
    shaders: list[bytes] = []

    def keep(shader: bytes, _target: object) -> bytes:
        shaders.append(bytes(shader))
        return shader

    tvm.register_global_func("tvm_callback_vulkan_postproc", keep, override=True)
    tvm.register_global_func("tvm_callback_cuda_compile", lambda *_: "//", override=True)
    function = tvm.script.from_source(script, {"T": T})
    host = "llvm" if options.target == "llvm" else "c"
    with tvm.transform.PassContext(**context(options)):
        where = tvm.target.Target(target(options), host=host)
        module = tir.build(function, target=where, pipeline=options.pipeline)

    buffers = re.findall(r'T\.Buffer\(\((\d+),\), "(\w+)"\)', script)
    if options.target == "llvm":
        notes = "".join(f"; buffer {length} {dtype}\n" for length, dtype in buffers)
        return (notes + str(module.inspect_source("ll"))).encode()
    if options.target == "vulkan":
        if len(shaders) > 1:
            raise UnsupportedError("TVM splits the kernel into several")
        return rebind(shaders[0]) if shaders else b""
    source = module.imports[0].inspect_source() if module.imports else EMPTY_KERNEL
    return standalone(str(source), len(buffers)).encode()


def position(parameter: str) -> int:
    """Give the place of a buffer among the kernel's, from the name that TVM has for it."""
    letter = re.search(r"\b([A-P])(_\w+)?$", parameter)
    if not letter:
        raise UnsupportedError("TVM passes the kernel a value that the host computes")
    return ord(letter[1]) - ord("A")


def standalone(source: str, buffers: int) -> str:
    """Make CUDA source take every buffer, and compile without the toolkit's headers."""

    def signature(found: re.Match[str]) -> str:
        if found[1]:
            raise UnsupportedError("TVM splits the kernel into several")
        used = {position(one): one for one in found[2].split(", ") if one}
        return "k0({})".format(", ".join(used.get(at, "void*") for at in range(buffers)))

    source = re.sub(r"\bkernel_kernel(_\d+)?\(([^)]*)\)", signature, source)
    library = r"^ *(#include <.*>|using cuda::std::.*)\n"
    return INTEGER_TYPES + re.sub(library, "", source, flags=re.MULTILINE)


def rebind(shader: bytes) -> bytes:
    """Call the entry point `main`, and bind each buffer at its place among the kernel's."""
    words = array.array("I", shader)
    result, rest, names = words[:5], words[5:], {}
    while rest:
        count = max(rest[0] >> 16, 1)
        instruction, rest = rest[:count], rest[count:]
        opcode = instruction[0] & 0xFFFF
        if opcode == OP_NAME:
            names[instruction[1]] = instruction[2:].tobytes().rstrip(b"\0").decode()
        elif opcode == OP_DECORATE and instruction[2] == BINDING:
            instruction[3] = position(names.get(instruction[1], ""))
        elif opcode == OP_ENTRY_POINT:
            length = instruction[3:].tobytes().index(0) // 4 + 1
            instruction[3 : 3 + length] = array.array("I", b"main\0\0\0\0")
            instruction[0] = len(instruction) << 16 | opcode
        result.extend(instruction)
    return result.tobytes()


def complaint(error: Exception) -> str:
    """Give what TVM says, after a line with the part of it that other kernels would share."""
    # The parser of older releases hides the error behind one of its own.
    while type(error).__name__ == "DiagnosticError" and isinstance(error.__context__, Exception):
        error = error.__context__
    message = str(error).strip()
    gist = re.sub(r"^(\w*[Ee]rror: )+", "", message.split("\n")[0])
    # A failed check is known by its condition, and another error by what stands before a colon.
    gist = re.sub(r"(?<!Check failed)( \([^()]* vs\. | is false| ?: ).*", "", gist)
    gist = re.sub(r"\b(u?int|bool|float)\d*(x\d+)?\b", "TYPE", gist)

    frames = traceback.extract_tb(error.__traceback__)[::-1]
    native = [frame for frame in frames if re.match("(?!.*LogFatal).*tvm::", frame.name)]
    functions = [function_name(frame.name) for frame in native]
    # Where a node cannot be made, the fault is in the code that asked for it.
    if functions and re.search(CONSTRUCTOR, functions[0]):
        is_constant = re.search("IntImm|[Cc]onst", functions[0]) and "take scalar" not in message
        gist = "a constant does not fit its type" if is_constant else "operands do not go together"
    place = telling(functions)[:1]
    lines = [" in ".join([f"error: {gist}", *place]), f"{type(error).__name__}: {message}"]
    lines += [f"at {Path(frame.filename).name}:{frame.lineno}" for frame in native[:1]]
    return "\n".join(lines)


def telling(functions: list[str]) -> list[str]:
    """Keep the functions of a stack that tell one defect from another."""
    return [name for name in functions if not re.search(f"{CONSTRUCTOR}|{TRAVERSAL}", name)]


def function_name(declaration: str) -> str:
    """Shorten a C++ declaration. A visitor's methods differ only in the node that they take."""
    count = 1
    while count:
        declaration, count = re.subn("<[^<>]*>", "", declaration)
    name, _, parameters = declaration.partition("(")
    node = re.match(r"(const )?[\w:]*?(\w+Node)\b", parameters)
    scopes = name.split()[-1].split("::")[-2:]
    return "::".join(scopes) + (f"({node[2]})" if node else "")


if __name__ == "__main__":
    command = parser()
    command.add_argument("script", type=Path)
    command.add_argument("-o", dest="output", type=Path, required=True)
    given = command.parse_args()
    try:
        given.output.write_bytes(generate(given.script.read_text(), given))
    except Exception as failure:
        sys.exit(complaint(failure))
