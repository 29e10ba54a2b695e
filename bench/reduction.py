"""Reduces real failures of several compilers, and prints the sizes and times.

Arguments, if there are any, name the backends to take.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from product import failing_kernels, warpsmith

# Flags, the seeds to search, and how many failures to take. `vulkan` uses the machine's driver.
SOURCES = [
    ("-b vulkan", "1400..1750", 3),
    ("-b llvm --use llvm@19", "160..400", 14),
    ("-b llvm --use llvm@21", "320..800", 12),
    ("-b clang --use clang@19", "0..320", 4),
    ("-b spirv-opt --use spirv-tools@2025.4", "0..1000", 12),
    ("-b glslang --use glslang@16.6", "0..1000", 8),
    ("-b tvm-cuda --use tvm@0.27", "0..64", 8),
]


def main() -> None:
    seconds, sizes, failing = [], [], 0
    with tempfile.TemporaryDirectory() as scratch:
        for number, (line, seeds, count) in enumerate(SOURCES):
            if sys.argv[1:] and line.split()[1] not in sys.argv[1:]:
                continue
            flags, out = [*line.split(), "--install"], Path(scratch, str(number))
            for kernel in failing_kernels(flags, seeds, out)[:count]:
                folder = Path(scratch, f"{number}-{kernel.stem}")
                reduced = warpsmith("reduce", kernel, *flags, "--out", folder)
                finding = reduced["findings"][0]
                # `run` refuses a kernel that is not valid.
                again = warpsmith("run", folder, *flags)
                failing += again["backends"][0]["failed"]
                seconds.append(reduced["seconds"])
                sizes.append(finding["statements"])
                print(
                    f"{finding['tool']} {finding['version']} seed {kernel.stem}: "
                    f"{reduced['original_statements']} to {sizes[-1]} statements "
                    f"in {seconds[-1]:.1f} s: {finding['title']}",
                    flush=True,
                )
    print(f"{len(sizes)} failures; {failing} results are valid and still fail")
    print(f"statements: median {median(sizes)}, most {max(sizes)}")
    print(f"seconds: median {median(seconds):.1f}, most {max(seconds):.1f}")


if __name__ == "__main__":
    main()
