"""Injects faults into the real NVRTC's PTX, and shows how hunts group them and steer round them."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

from product import ROOT, tool_path, warpsmith

THREE = ["max.s32>max.u32", "mul.hi.u32>mul.lo.u32", "shf.l.wrap>shf.r.wrap"]
FOURTH = "div.s32>div.u32"
# Unlimited, the rare one spoils 7 kernels of 3,072. These architectures have 8 in 21.
FREQUENT, RARE = "max.>min.", ".target sm_1?abs.s16>neg.s16"


def faulty_nvrtc(faults: list[str], scratch: Path) -> list[str]:
    """Build an NVRTC with the faults, and return the flags that hunt on it."""
    real, library = tool_path("nvrtc"), Path(tempfile.mkdtemp(dir=scratch), "libnvrtc.so")
    shim = ROOT / "harness/cli/tests/it/faulty_nvrtc.c"
    define = '-DFAULTS="{}"'.format(",".join(faults))
    link = ["-Wl,--no-as-needed", f"-Wl,--disable-new-dtags,-rpath,{real.parent}", str(real)]
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, shim, define, *link], check=True)
    return ["-b", "nvrtc", "--use", f"nvrtc={library}", "--device", "emulator", "--install"]


def hunt(label: str, faults: list[str], scratch: Path, *flags: object) -> Any:
    out = tempfile.mkdtemp(dir=scratch)
    summary = warpsmith("hunt", *faulty_nvrtc(faults, scratch), *flags, "--out", out)
    kernels, failed = summary["kernels"], summary["backends"][0]["failed"]
    speed = kernels / sum(summary["cpu_seconds"].values())
    print(f"{label}: {kernels} kernels, {speed:.1f} per CPU-second, {failed} failed")
    for finding in summary["findings"]:
        print(
            f"  {'known' if finding['known'] else 'NEW':5} {finding['count']:4} {finding['title']}"
        )
    return summary


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        first = hunt("three faults", THREE, scratch, "--seeds", "0..320")
        entries = (Path(finding["path"], "known.toml") for finding in first["findings"])
        known = scratch / "known.toml"
        known.write_text("".join(entry.read_text() for entry in entries))
        hunt("the three, known", THREE, scratch, "--seeds", "0..320", "--known", known)
        hunt("and a fourth", [*THREE, FOURTH], scratch, "--seeds", "0..320", "--known", known)

        hunt("no fault", [], scratch, "--time", "40s", "--jobs", "1", "--no-reduce")
        hunt("a frequent fault, unsteered", [FREQUENT], scratch, "--seeds", "0..320", "--no-reduce")
        hunt(
            "a frequent and a rare fault", [FREQUENT, RARE], scratch, "--time", "8m", "--jobs", "1"
        )


if __name__ == "__main__":
    main()
