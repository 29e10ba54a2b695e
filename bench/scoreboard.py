"""Times how long hunts from fresh seeds take to report known bugs of old compilers, reduced."""

import argparse
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

from product import EXECUTABLE, warpsmith

# The flags of a hunt, and for each bug a pattern for its title. `vulkan` uses the machine's driver.
HUNTS = {
    "-b clang --use clang@19": {"nvptx-cast": "Cannot cast between two non-generic"},
    "-b llvm --use llvm@19": {
        "llvm-unaligned": r"misaligned .* load \(unaligned\)",
        "llvm-param": "for parameter on",
    },
    "-b llvm --use llvm@21": {"llvm-byte-compare": r"wrong result for (comparisons|[lg][te]).* i8"},
    "-b llvm --use llvm@23": {"llvm-funnel": r"instcombine.* fsh[lr]"},
    "-b vulkan": {"lavapipe-extend": "of cast on [iu]64"},
    "-b glslang --use glslang@16.6": {"glslang-abs": r"wrong result for .*\babs\b"},
    "-b spirv-opt --use spirv-tools@2025.4": {"opt-pack": "wrong result for .*bitcast"},
    "-b tvm-cuda --use tvm@tilelang-0.1.6.post2": {"tvm-lanes": "left shift of negative"},
    "-b tvm-cuda --use tvm@tilelang-0.1.8": {"tvm-ldg32": "SIGSEGV in PTXRewriter"},
    "-b tvm-vulkan --use tvm@tilelang-0.1.8": {"tvm-phi": "OpPhi"},
    "-b tvm-cuda --use tvm@0.27": {
        "tvm-narrow": "wrong result for promotion",
        "tvm-rvalue": "must be an lvalue",
    },
}


def reduced(out: Path) -> list[Path]:
    return [report.parent for report in out.glob("findings/[!.]*/known.toml")]


def watch(flags: list[str], bugs: dict[str, str], out: Path) -> None:
    """Hunt for five minutes, or until every bug is there."""
    warpsmith(
        "hunt", *flags, "--install", "--seeds", "0..1", "--no-reduce", "--out", out / ".tools"
    )
    command = [EXECUTABLE, "hunt", *flags, "--time", "5m", "--out", str(out)]
    hunt = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    started, found = time.monotonic(), dict[str, tuple[float, Path, int]]()
    while len(found) < len(bugs) and hunt.poll() is None:
        time.sleep(0.5)
        for folder in reduced(out):
            finding = json.loads((folder / "finding.json").read_text())
            for bug, title in bugs.items():
                if finding["reduction"] == "complete" and re.search(title, finding["title"]):
                    seconds = time.monotonic() - started
                    found.setdefault(bug, (seconds, folder, finding["statements"]))
    hunt.terminate()
    hunt.wait()
    for bug in bugs:
        if bug not in found:
            print(f"{bug}: not found", flush=True)
            continue
        seconds, folder, statements = found[bug]
        versions = warpsmith("bisect", folder, "--install")["versions"]
        print(f"{bug}: {seconds:.0f} s, {statements} statements", flush=True)
        for one in versions:
            print(f"  {one['version']}: {one['standing']} {one['reason'] or ''}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bugs", nargs="*", help="the rows to time; all by default")
    parser.add_argument("--keep", type=Path, help="a new folder in which the hunts are kept")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for line, bugs in HUNTS.items():
            if not arguments.bugs or bugs.keys() & arguments.bugs:
                watch(line.split(), bugs, Path(arguments.keep or scratch, next(iter(bugs))))


if __name__ == "__main__":
    main()
