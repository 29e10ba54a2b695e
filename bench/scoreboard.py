"""Times how long hunts from fresh seeds take to report known bugs of old compilers."""

from __future__ import annotations

import argparse
import json
import math
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from product import EXECUTABLE, warpsmith

# The flags of a hunt, and for each bug a pattern for its title. `vulkan` uses the machine's driver.
HUNTS = {
    "-b clang --use clang@19": {"nvptx-cast": "Cannot cast between two non-generic"},
    "-b llvm --use llvm@19": {
        "llvm-unaligned": r"misaligned .* load \(unaligned\)",
        "llvm-param": "for parameter on",
    },
    "-b llvm --use llvm@21": {
        "llvm-byte-compare": r"wrong result for (comparisons|[lg][te]|m(in|ax)@expanded).* i8"
    },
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
# Another defect has the same words, so the kernel must also pass where this one is fixed.
FIXED = {"tvm-lanes": "-b tvm-cuda --use tvm@tilelang-0.1.8 --install"}


@dataclass
class Find:
    seconds: float
    folder: Path


def titles(out: Path) -> Iterator[tuple[Path, str]]:
    for record in out.glob("findings/[!.]*/finding.json"):
        # A group of failures that wait to be sorted ends with the last of them.
        with suppress(FileNotFoundError):
            yield record.parent, json.loads(record.read_text())["title"]


def passes_where_fixed(bug: str, folder: Path) -> bool:
    if bug not in FIXED:
        return True
    command = [EXECUTABLE, "run", str(folder / "reduced.ws"), *FIXED[bug].split()]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def watch(flags: list[str], bugs: dict[str, str], out: Path) -> dict[str, Find]:
    """Hunt for three minutes, or until every bug is there."""
    command = [EXECUTABLE, "hunt", *flags, "--time", "3m", "--out", str(out)]
    hunt = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    started, found = time.monotonic(), dict[str, Find]()
    seen = set[tuple[Path, str]]()
    while len(found) < len(bugs) and hunt.poll() is None:
        time.sleep(0.5)
        seconds, fresh = time.monotonic() - started, set(titles(out)) - seen
        seen |= fresh
        for folder, title in fresh:
            for bug, pattern in bugs.items():
                if re.search(pattern, title) and passes_where_fixed(bug, folder):
                    found.setdefault(bug, Find(seconds, folder))
    hunt.terminate()
    hunt.wait()
    return found


def statements(find: Find, flags: list[str]) -> int:
    """Give the size of the reduced kernel. The hunt may have been stopped before it got to that."""
    finding = json.loads((find.folder / "finding.json").read_text())
    if finding["reduction"] != "complete":
        finding = warpsmith("reduce", find.folder, *flags)["findings"][0]
    return int(finding["statements"])


def row(bug: str, flags: list[str], finds: list[Find | None], bisects: bool) -> None:
    """Print the median time, and reduce the median run's original kernel again, by itself."""
    finds.sort(key=lambda find: find.seconds if find else math.inf)
    times = ", ".join(f"{find.seconds:.0f} s" if find else "not found" for find in finds)
    if not (median := finds[len(finds) // 2]):
        print(f"{bug}: not found ({times})", flush=True)
        return
    with tempfile.TemporaryDirectory() as out:
        started = time.monotonic()
        warpsmith("reduce", median.folder / "original.ws", *flags, "--out", out)
        reducing = time.monotonic() - started
    most = max(statements(find, flags) for find in finds if find)
    print(
        f"{bug}: {median.seconds:.0f} s ({times}), at most {most} statements, "
        f"reduced in {reducing:.0f} s",
        flush=True,
    )
    for one in warpsmith("bisect", median.folder, "--install")["versions"] if bisects else []:
        print(f"  {one['version']}: {one['standing']} {one['reason'] or ''}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bugs", nargs="*", help="the rows to time; all by default")
    parser.add_argument("--runs", type=int, default=3, help="hunts for each row")
    parser.add_argument("--bisect", action="store_true", help="try each on every version too")
    parser.add_argument("--keep", type=Path, help="a new folder in which the hunts are kept")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for line, bugs in HUNTS.items():
            if arguments.bugs and not bugs.keys() & arguments.bugs:
                continue
            flags, out = line.split(), Path(arguments.keep or scratch, next(iter(bugs)))
            warpsmith("hunt", *flags, "--install", "--seeds", "0..1", "--no-reduce", "--out", out)
            runs = [watch(flags, bugs, out / f"run-{run}") for run in range(arguments.runs)]
            for bug in bugs:
                row(bug, flags, [run.get(bug) for run in runs], arguments.bisect)


if __name__ == "__main__":
    main()
