"""Gives llvm-stress and warpsmith the same time on the same libLLVM, and prints what each finds.

llvm-stress has no oracle, so it shows crashes, hangs and modules that fail the verifier. Its
modules go through the library in a forked process, which spares them the start of `opt` and `llc`.
"""

import argparse
import ctypes
import os
import re
import signal
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from product import tool_path, warpsmith

TRIPLE = b"nvptx64-nvidia-cuda"
# There is no package of the programs for every version, and later versions read its modules.
GENERATOR = "21"
CPU_LIMIT = 10


class Llvm:
    """The C interface, for arguments that are all pointers or small numbers."""

    def __init__(self, library: Path) -> None:
        self.library = ctypes.CDLL(str(library))
        for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter"):
            self.call(f"InitializeNVPTX{part}")

    def call(self, name: str, *arguments: Any) -> ctypes.c_void_p:
        function = getattr(self.library, f"LLVM{name}")
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def compile(self, text: bytes, level: int) -> NoReturn:
        """Optimise, verify and generate code. A failure ends the process by itself."""
        target, module, message, code = (ctypes.c_void_p() for _ in range(4))
        out = ctypes.byref
        self.call("EnablePrettyStackTrace")
        self.call("GetTargetFromTriple", TRIPLE, out(target), out(message))
        machine = self.call("CreateTargetMachine", target, TRIPLE, b"sm_80", b"+ptx70", level, 0, 0)
        size = ctypes.c_size_t(len(text))
        source = self.call("CreateMemoryBufferWithMemoryRangeCopy", text, size, b"stress")
        self.call("ParseIRInContext", self.call("ContextCreate"), source, out(module), out(message))
        self.call("SetTarget", module, TRIPLE)
        self.call("SetModuleDataLayout", module, self.call("CreateTargetDataLayout", machine))
        passes = f"default<O{level}>".encode()
        self.call("RunPasses", module, passes, machine, self.call("CreatePassBuilderOptions"))
        self.call("VerifyModule", module, 0, None)
        self.call("TargetMachineEmitToMemoryBuffer", machine, module, 0, out(message), out(code))
        os._exit(0 if code.value else 1)


def symptom(status: int, log: str) -> str:
    """Give the words of a failure, without the numbers that differ between modules."""
    if error := re.search(r"(?:LLVM ERROR|error): (.*)", log):
        return re.sub(r"0x\w+|\bt?\d+\b|(?<=[a-z])\d+", "N", error[1])[:100]
    passes = re.findall(r"Running pass ['\"]([^'\"]*)", log)
    ended = signal.Signals(os.WTERMSIG(status)).name if os.WIFSIGNALED(status) else "an exit"
    return f"{ended} in {passes[-1] if passes else 'no pass'}"


def stress(library: Path, generator: Path, seconds: float, jobs: int, job: int) -> Counter[str]:
    """Count the modules by symptom, of which "" is none."""
    llvm, counts, end = Llvm(library), Counter[str](), time.monotonic() + seconds
    while time.monotonic() < end:
        number = sum(counts.values())
        command = [str(generator), f"-seed={number * jobs + job}", "-size=100"]
        text = subprocess.run(command, capture_output=True, check=True).stdout
        with tempfile.TemporaryFile() as log:
            if not (child := os.fork()):
                os.dup2(log.fileno(), 2)
                signal.setitimer(signal.ITIMER_PROF, CPU_LIMIT)
                llvm.compile(text, number % 4)
            _, status = os.waitpid(child, 0)
            log.seek(0)
            counts[symptom(status, log.read().decode(errors="replace")) if status else ""] += 1
    return counts


def compare(version: str, seconds: int, jobs: int, out: Path) -> None:
    library = tool_path(f"llvm@{version}")
    folders = [library.parent.parent, tool_path(f"llvm@{GENERATOR}").parent.parent]
    generator = next(one for folder in folders for one in folder.glob("bin/llvm-stress*"))
    with ProcessPoolExecutor(jobs) as pool:
        each = pool.map(partial(stress, library, generator, seconds, jobs), range(jobs))
        counts = sum(each, Counter[str]())
    modules = sum(counts.values())
    del counts[""]
    print(f"LLVM {version}, llvm-stress: {modules} modules, {len(counts)} symptoms")
    for words, count in counts.most_common():
        print(f"  {count:6} {words}", flush=True)

    flags = ["--use", f"llvm@{version}", "--time", f"{seconds}s", "--jobs", jobs]
    hunt = warpsmith("hunt", "-b", "llvm", *flags, "--install", "--out", out)
    findings = [finding for finding in hunt["findings"] if finding["tool"] == "llvm"]
    print(f"LLVM {version}, warpsmith: {hunt['kernels']} kernels, {len(findings)} groups")
    for finding in findings:
        print(f"  {finding['count']:6} {finding['title']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("versions", nargs="*", default=["19", "21", "23"])
    parser.add_argument("--seconds", type=int, default=600, help="for each fuzzer and version")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a new folder in which the hunts are kept")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for version in arguments.versions:
            out = Path(arguments.keep or scratch, version)
            compare(version, arguments.seconds, arguments.jobs, out)


if __name__ == "__main__":
    main()
