"""Keep TVM loaded, and answer requests: one line of JSON each way.

Importing TVM takes seconds, so it is done once, in a process that only ever forks. A child does
the work. When it dies, the parent reports that as the answer and forks the next.
"""

import gc
import inspect
import json
import os
import re
import signal
import sys
from pathlib import Path
from typing import Any, NoReturn, TextIO

Message = dict[str, Any]

LOG = Path("tvm.log")
MODULE = Path("module.ll")
RUN_SECONDS = 2
# The exit status of a child that has met the end of the requests.
FINISHED = 99
TRIAL = """
@T.prim_func{}
def kernel(A: T.Buffer((2,), "int32")):
    tx = T.launch_thread("threadIdx.x", 1)
    {}
"""


def describe() -> Message:
    """Say which release this is, and what it can do. Only trying tells the dialects apart."""
    from generate import DIALECT, T, complaint, generate, parser, tvm

    def compiles(decoration: str, statement: str) -> bool:
        try:
            generate(TRIAL.format(decoration, statement), parser().parse_args(["--target=cuda"]))
        except Exception as error:
            complaint(error)
            return False
        return True

    is_late = DIALECT == "tirx" and hasattr(T, "Bind")
    decoration = "(s_tir=True)" if is_late else ""
    generate(TRIAL.format(decoration, "A[0] = 1"), parser().parse_args(["--target=cuda"]))
    # The first error loads much that every child would otherwise load again.
    compiles(decoration, 'A[0] = T.int32(T.Cast("int8", 1) + T.int8(999))')
    has_steps = compiles(decoration, "for i in T.serial(0, 2, step=2): A[i] = 1")
    is_early = not is_late if DIALECT == "tirx" else not has_steps
    return {
        "version": tvm.__version__,
        "dialect": f"early-{DIALECT}" if is_early else DIALECT,
        "targets": [
            name
            for name in ["cuda", "vulkan", "llvm"]
            if tvm.get_global_func(f"target.build.{name}", allow_missing=True)
        ],
    }


def spell(request: Message) -> Message:
    """Give the flags as a Python program would state them."""
    from generate import DIALECT, context, parser, target, tvm

    options = parser().parse_args(request["flags"])
    arguments = [f"{name}={value!r}" for name, value in context(options).items()]
    return {
        "module": DIALECT,
        "target": repr(target(options)).replace("'", '"'),
        "context": ", ".join(arguments).replace("'", '"'),
        "pipeline": options.pipeline,
        "empty": "tvm.runtime.empty" if hasattr(tvm.runtime, "empty") else "tvm.nd.empty",
    }


def compile_(request: Message) -> Message:
    """Give the generated code, or TVM's complaint."""
    from generate import UnsupportedError, complaint, generate, parser

    try:
        code = generate(request["script"], parser().parse_args(request["flags"]))
    except UnsupportedError as reason:
        return {"unsupported": str(reason)}
    except Exception as error:
        return {"refused": complaint(error)}
    return {"code": code.hex()}


def run(request: Message) -> Message:
    """Compile LLVM IR to native code, call it, and give the buffers."""
    import numpy
    from generate import complaint, tvm

    MODULE.write_text(request["module"])
    tensors = []
    shapes = re.findall(r"^; buffer (\d+) ([a-z]+\d+)(x\d+)?$", request["module"], re.MULTILINE)
    for (length, scalar, lanes), contents in zip(shapes, request["buffers"], strict=True):
        values = numpy.frombuffer(bytes.fromhex(contents), scalar)
        values = values.reshape((int(length), -1)) if lanes else values
        tensors.append(tvm.runtime.empty((int(length),), scalar + lanes).copyfrom(values))
    try:
        function = tvm.runtime.load_module(str(MODULE))["kernel"]
        print("running", file=sys.stderr, flush=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, RUN_SECONDS)
        function(*tensors)
    except Exception as error:
        return {"refused": complaint(error)}
    return {"buffers": [tensor.numpy().tobytes().hex() for tensor in tensors]}


JOBS = {"spell": spell, "compile": compile_, "run": run}


def send(answers: TextIO, answer: Message) -> None:
    """Write one answer."""
    print(json.dumps(answer), file=answers, flush=True)


def work(answers: TextIO) -> NoReturn:
    """Answer until native code has run or TVM has raised, since either may leave damage behind."""
    with LOG.open("ab") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    for line in sys.stdin:
        os.ftruncate(2, 0)
        request = json.loads(line)
        try:
            answer = JOBS[request["job"]](request)
        except Exception as error:
            answer = {"broken": f"{type(error).__name__}: {error}"}
        send(answers, answer)
        if request["job"] == "run" or "refused" in answer:
            os._exit(0)
    os._exit(FINISHED)


def obituary(ending: int, printed: str) -> Message:
    """Part the stack that TVM's handler prints from the rest of a child's last words."""
    from generate import function_name, telling

    frame = re.compile(r'^ *File ".*\n', re.MULTILINE)
    calls = (line.partition(", in ")[2] for line in frame.findall(printed))
    stack = [function_name(call) for call in calls if re.match(r"[^(]*\btvm::", call)]
    # Releases differ in which end they print first. A pass is always called from outside.
    if stack and stack[0].startswith("Pass::"):
        stack.reverse()
    words = frame.sub("", printed)
    # All uncaught exceptions have one type, and differ only in what they say.
    said = re.findall(r"what\(\): +(?:Traceback.*\n)?(.*)", words)
    output = "".join(f"error: {message}\n" for message in said) + words[-16384:]
    return {"died": ending, "output": output, "stack": list(dict.fromkeys(telling(stack)))}


def main() -> None:
    """Load TVM, say what it is or why it does not work, and keep one child at work."""
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    try:
        from generate import pass_names

        # TVM's parser reads the source of every frame to learn whether a function is in a class.
        # That is a third of a small kernel's time, and ours are never in one.
        inspect.stack = lambda context=1: []
        description = describe()
        pass_names()
    except Exception as error:
        send(answers, {"broken": f"{type(error).__name__}: {error}"})
        return
    send(answers, description)
    # A child's collector would otherwise touch, and so copy, every page of the parent.
    gc.freeze()
    while True:
        if os.fork() == 0:
            work(answers)
        ending = os.waitstatus_to_exitcode(os.wait()[1])
        if ending == FINISHED:
            return
        if ending != 0:
            send(answers, obituary(ending, LOG.read_text(errors="replace")))


if __name__ == "__main__":
    main()
