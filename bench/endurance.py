"""Hunts for an hour, and prints for each tenth of it the speed and warpsmith's own memory.

Further arguments go to the hunt. Speed is per second of CPU, so other work does not change it.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from product import EXECUTABLE, ROOT


def megabytes(pid: int, field: str) -> int:
    found = re.search(rf"{field}:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 // 10**6 if found else 0


def progress(out: Path) -> tuple[int, float]:
    """Give the kernels and the CPU seconds so far."""
    record = json.loads((out / "hunt.json").read_text())
    return sum(one["kernels"] for one in record["backends"]), sum(record["cpu_seconds"].values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=60)
    parser.add_argument("--out", type=Path, help="a new folder in which the hunt is kept")
    arguments, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        out = arguments.out or Path(scratch)
        command = [EXECUTABLE, "hunt", "--install", "--time", f"{arguments.minutes}m", *flags]
        command += ["--known", str(ROOT / "reports/known.toml"), "--out", str(out)]
        with subprocess.Popen(command) as hunt:
            while hunt.poll() is None and not (out / "hunt.json").exists():
                time.sleep(1)
            started, before = time.monotonic(), progress(out)
            for tenth in range(1, 11):
                with suppress(subprocess.TimeoutExpired):
                    hunt.wait(started + tenth * arguments.minutes * 6 - 3 - time.monotonic())
                    raise SystemExit("the hunt ended early")
                now = progress(out)
                print(
                    f"minute {tenth * arguments.minutes / 10:.0f}: {now[0]} kernels, "
                    f"{(now[0] - before[0]) / (now[1] - before[1]):.1f} per CPU-second, "
                    f"{megabytes(hunt.pid, 'VmRSS')} MB, {megabytes(hunt.pid, 'VmHWM')} at most",
                    flush=True,
                )
                before = now


if __name__ == "__main__":
    main()
