"""Builds the SPIRV-Tools of the crate `spirv-tools-sys`, with assertions and edge counters.

Usage: build.py CLANG OUT

The crate's own build script takes its flags from the environment, where they would instrument
libFuzzer too, and makes no library that a worker can load. An interrupted build goes on where it
stopped, and a finished one is left alone.
"""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
FLAGS = [
    "-std=c++17",
    "-O1",
    "-w",
    "-fPIC",
    "-fno-exceptions",
    "-fno-rtti",
    "-fsanitize-coverage=inline-8bit-counters",
    "-DSPIRV_LINUX",
    "-Ispirv-tools",
    "-Ispirv-tools/include",
    "-Igenerated",
    "-Ispirv-headers/include",
    "-Ispirv-headers/include/spirv/unified1",
]
# For each folder, a header that its files would otherwise spend most of their time on.
PRECOMPILED = {"opt": "pch_source_opt.h", "val": "validation_state.h"}
LIBRARY = "libSPIRV-Tools-shared.so"


def find_crate() -> Path:
    platform = "x86_64-unknown-linux-gnu"
    command = ["cargo", "metadata", "--format-version=1", f"--filter-platform={platform}"]
    packages = json.loads(subprocess.check_output(command, cwd=HERE))["packages"]
    (manifest,) = (one["manifest_path"] for one in packages if one["name"] == "spirv-tools-sys")
    return Path(manifest).parent


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


class Build:
    def __init__(self, clang: Path, out: Path) -> None:
        self.clang, self.crate, self.out = clang, find_crate(), out
        self.objects = out / f"objects-{digest(self.crate.name, FLAGS)}"

    def make(self, product: Path, *arguments: str | Path) -> Path:
        if not product.exists():
            product.parent.mkdir(exist_ok=True)
            partial = product.with_suffix(".partial")
            subprocess.run([self.clang, *arguments, "-o", partial], cwd=self.crate, check=True)
            partial.rename(product)
        return product

    def compile_all(self) -> list[Path]:
        source = self.crate / "spirv-tools/source"

        def precompile(folder: str) -> Path:
            language = ["-fpch-instantiate-templates", "-x", "c++-header"]
            header = source / folder / PRECOMPILED[folder]
            return self.make(self.objects / f"{folder}.pch", *FLAGS, *language, header)

        def compile_one(file: Path) -> Path:
            folder = file.parent.name
            header = ["-include-pch", str(headers[folder])] if folder in headers else []
            # An assertion prints this path, which should not differ between machines.
            path = file.relative_to(self.crate)
            return self.make(self.objects / f"{folder}-{file.stem}.o", *FLAGS, *header, "-c", path)

        folders = [source, source / "util", source / "val", source / "opt"]
        files = [file for folder in folders for file in sorted(folder.glob("*.cpp"))]
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            headers = dict(zip(PRECOMPILED, pool.map(precompile, PRECOMPILED)))
            return list(pool.map(compile_one, [one for one in files if one.stem != "mimalloc"]))

    def link(self, objects: list[Path]) -> None:
        library, program = self.out / "lib" / LIBRARY, self.out / "bin/spirv-opt"
        aliases = {
            library.with_name("libSPIRV-Tools-opt.so"): library,
            program.with_name("spirv-val"): program,
        }
        for stale in [library, program, *aliases]:
            stale.unlink(missing_ok=True)
        shared = ["--driver-mode=g++", "-shared", "-fPIC", f"-Wl,-Bsymbolic,-soname,{LIBRARY}"]
        counters = [f"-T{HERE}/counters.ld", "-xc", f"{HERE}/counters.c", "-xnone"]
        self.make(library, *shared, *counters, *objects)
        language = ["--driver-mode=g++", "-std=c++17", "-Ispirv-tools/include"]
        self.make(program, *language, "-Wl,-rpath,$ORIGIN/../lib", HERE / "program.cpp", library)
        for alias, original in aliases.items():
            alias.symlink_to(original.name)


def main(clang: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    build = Build(clang, out)
    own = [file.read_bytes() for file in sorted(HERE.glob("*.*")) if file.is_file()]
    stamp = digest(build.crate.name, own)
    with (out / "stamp").open("a+") as done:
        fcntl.flock(done, fcntl.LOCK_EX)
        done.seek(0)
        if done.read() != stamp:
            print(f"Building {build.crate.name} in {out}, which takes minutes.", file=sys.stderr)
            done.truncate(0)
            build.link(build.compile_all())
            done.write(stamp)


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
