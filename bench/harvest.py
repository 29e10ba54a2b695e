"""Prints for each backend its speed, who spends the CPU, and what its kernels exercise.

With no backend named it does them all, then the scoreboard, and then llvm-stress beside `llvm`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from product import EXECUTABLE, ROOT, warpsmith

# About a minute of CPU each.
KERNELS = {
    "nvrtc": 1536,
    "ptxas": 4096,
    "llvm": 4096,
    "clang": 1536,
    "vulkan": 384,
    "spirv-opt": 3072,
    "glslang": 3072,
    "tvm-cuda": 384,
    "tvm-vulkan": 384,
    "tvm-llvm": 384,
}


def hunt(backend: str, jobs: int) -> Any:
    flags = ["--seeds", f"0..{KERNELS[backend]}", "--jobs", jobs, "--no-reduce", "--install"]
    with tempfile.TemporaryDirectory() as out:
        return warpsmith("hunt", "-b", backend, *flags, "--out", out)


def speed(backend: str) -> None:
    one, two = (hunt(backend, jobs) for jobs in (1, 2))
    rate = two["kernels"] / two["seconds"]
    share = two["cpu_seconds"]["warpsmith"] / sum(two["cpu_seconds"].values())
    print(
        f"{backend}: {rate:.1f} kernels/s with two jobs, {one['seconds'] / two['seconds']:.2f} "
        f"times as many as with one; {share:.1%} of the CPU in warpsmith",
        flush=True,
    )


def reach(backend: str) -> None:
    measure = ["cargo", "run", "--quiet", "--release", "-p", "warpsmith-measure", "--"]
    flags = ["--warpsmith", EXECUTABLE, "-b", backend, "reach", str(KERNELS[backend] // 8)]
    subprocess.run(measure + flags, cwd=ROOT, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backends", nargs="*", help=f"any of {', '.join(KERNELS)}")
    backends = parser.parse_args().backends
    if unknown := set(backends) - KERNELS.keys():
        parser.error(f"there is no backend {min(unknown)}")
    if len(os.sched_getaffinity(0)) < 2:
        parser.error("two jobs need two cores")
    for backend in backends or KERNELS:
        speed(backend)
        reach(backend)
    for script in [] if backends else ["scoreboard.py", "llvm_stress.py"]:
        subprocess.run([sys.executable, Path(__file__).with_name(script)], check=True)


if __name__ == "__main__":
    main()
