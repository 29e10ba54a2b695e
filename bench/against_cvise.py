"""Reduces five real crashes of clang with warpsmith, and their CUDA source with C-Vise.

A crash is C-Vise's best case: its test is one compilation, and it need not keep the kernel valid.
Both run to their end, on all cores, and neither waits for a symbolizer.
"""

import argparse
import ctypes
import hashlib
import json
import os
import re
import resource
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from product import EXECUTABLE, tool_path, warpsmith

CLANG = "clang@19"
FLAGS = ["-b", "clang", "--use", CLANG, "--arch", "sm_80", "--install"]
DEVICE_ONLY = (
    "-x cuda --cuda-device-only --cuda-gpu-arch=sm_80 --cuda-feature=+ptx78 -nocudainc -nocudalib "
    "-fno-crash-diagnostics -S -o /dev/null"
)
MESSAGE = "Cannot cast between two non-generic address spaces"
# The first five seeds that crash with that message.
SEEDS = [299, 667, 713, 794, 945]
PR_SET_CHILD_SUBREAPER = 36


@dataclass
class Result:
    source: str
    seconds: float
    cpu_seconds: float

    def __str__(self) -> str:
        tokens = len(re.findall(r"\w+|\S", self.source))
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {tokens} tokens"


def cpu_seconds() -> float:
    """Wait for every descendant, and return what all of them have used so far."""
    with suppress(ChildProcessError):
        while True:
            os.wait()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(reduce: Callable[[], Path]) -> Result:
    cpu, started = cpu_seconds(), time.monotonic()
    source = reduce()
    seconds = time.monotonic() - started
    return Result(source.read_text(), seconds, cpu_seconds() - cpu)


def generate(seed: int, form: str) -> str:
    command = [EXECUTABLE, "gen", "--seed", str(seed), "-b", "clang", "--emit", form]
    return subprocess.check_output(command, text=True)


def run_warpsmith(kernel: Path) -> Path:
    folder = kernel.with_suffix("")
    reduced = warpsmith("reduce", kernel, *FLAGS, "--out", folder)
    if MESSAGE not in reduced["findings"][0]["title"]:
        raise SystemExit(f"{kernel} fails in another way")
    return folder / "kernel.cu"


def run_cvise(folder: Path) -> Path:
    command = ["cvise", "--n", str(os.cpu_count()), "--tidy", "test.sh", "kernel.cpp"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return folder / "kernel.cpp"


def ours(seed: int, scratch: Path) -> Result:
    kernel = scratch / f"{seed}.ws"
    kernel.write_text(generate(seed, "ws"))
    return measure(partial(run_warpsmith, kernel))


def theirs(seed: int, scratch: Path, kept: Path) -> Result:
    source = generate(seed, "cuda")
    options = dict(re.findall(r'option (\w+) = "(.*)"', generate(seed, "ws")))
    level, sign = options.get("clang_opt", "2"), options.get("clang_char", "signed")
    clang = f"{shlex.quote(str(tool_path(CLANG)))} {DEVICE_ONLY} -O{level} -f{sign}-char"
    test = (
        "#!/bin/sh\nexport LLVM_DISABLE_SYMBOLIZATION=1\n"
        f"{clang} kernel.cpp 2>&1 | grep -qF {shlex.quote(MESSAGE)}\n"
    )
    record = kept / f"{seed}-{hashlib.sha256((source + test).encode()).hexdigest()[:16]}.json"
    if not record.exists():
        folder = Path(tempfile.mkdtemp(dir=scratch))
        (folder / "kernel.cpp").write_text(source)
        (folder / "test.sh").write_text(test)
        (folder / "test.sh").chmod(0o755)
        record.write_text(json.dumps(asdict(measure(partial(run_cvise, folder)))))
    return Result(**json.loads(record.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=SEEDS)
    parser.add_argument("--keep", type=Path, help="a folder in which C-Vise's results are reused")
    arguments = parser.parse_args()
    # Orphans then become our children, so that their CPU time counts too.
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        raise SystemExit("cannot adopt orphaned processes")
    tool_path(CLANG)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        kept = arguments.keep or scratch
        kept.mkdir(parents=True, exist_ok=True)
        for seed in arguments.seeds:
            other, own = theirs(seed, scratch, kept), ours(seed, scratch)
            print(
                f"seed {seed}: warpsmith {own}; C-Vise {other}; "
                f"{other.cpu_seconds / own.cpu_seconds:.0f} times the CPU",
                flush=True,
            )


if __name__ == "__main__":
    main()
