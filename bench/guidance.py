"""Gives guided and unguided fuzzing the same CPU time, and compares how much each reaches.

Every run starts from an empty corpus, and goes on past new bugs. The unguided inputs are the
kernels of a hunt.
"""

import argparse
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from product import EXECUTABLE, ROOT

PROGRESS = re.compile(r"warpsmith: ([\d.]+) CPU-seconds, (\d+ \w+, \d+ inputs)")
KNOWN = [ROOT / "reports/known.toml", ROOT / "fuzz/known.toml"]


def fuzz(target: str, seconds: int, seed: int, unguided: bool) -> str:
    """Give the counts of the last report within the time, and what cut the run short."""
    environment = os.environ | {
        "WARPSMITH": EXECUTABLE,
        "WARPSMITH_KNOWN": os.pathsep.join(map(str, KNOWN)),
        "WARPSMITH_UNGUIDED": str(int(unguided)),
    }
    (program,) = Path(ROOT, "fuzz/target").glob(f"*-linux-gnu/release/{target}")
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryDirectory() as findings:
        environment["WARPSMITH_FINDINGS"] = findings
        command = [str(program), corpus, f"-seed={seed}", "-verbosity=0"]
        command.append(f"-artifact_prefix={ROOT}/fuzz/artifacts/")
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as run:
            reached, lines = "nothing", []
            for line in run.stderr or []:
                lines.append(line)
                if progress := PROGRESS.match(line):
                    reached = f"{progress[2]} in {progress[1]} s"
                    if float(progress[1]) >= seconds:
                        run.terminate()
                        return reached
    return f"{reached}, and then it stopped:\n{''.join(lines[-30:])}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=["spirv_opt", "lanes"])
    parser.add_argument("--seconds", type=int, default=120, help="of CPU time, for each run")
    arguments = parser.parse_args()
    subprocess.run(["cargo", "fuzz", "build", "-s", "none"], cwd=ROOT, check=True)
    Path(ROOT, "fuzz/artifacts").mkdir(exist_ok=True)
    for target in arguments.targets:
        for seed in (1, 2, 3):
            with ThreadPoolExecutor(2) as pool:
                both = pool.map(partial(fuzz, target, arguments.seconds, seed), [False, True])
                print("{}, seed {}: guided {}; unguided {}".format(target, seed, *both), flush=True)


if __name__ == "__main__":
    main()
