#!/usr/bin/env python3
"""Runs clang-tidy on each unit of a build, unless it passed before with the same content."""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).absolute().parents[1]
TIDY = "clang-tidy-22"
# A unit includes its sources, so these are headers to clang-tidy too.
OUR_FILES = f"^{re.escape(str(ROOT))}/(include|src|cli|python|tests|fuzz|bench|examples)/"
PRECOMPILED_HEADER = "cmake_pch.hxx.cxx"


class Unit(NamedTuple):
    file: str
    command: str
    directory: str


def run(command: str, unit: Unit) -> str:
    return subprocess.check_output(shlex.split(command), cwd=unit.directory, text=True)


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def key(unit: Unit, version: str) -> str:
    """Covers all that can change the verdict, and is the same in every checkout."""
    plain = re.sub(r" -Xclang -include-pch -Xclang .*?\.pch\"?(?= )", "", unit.command)
    rule = run(f"{plain} -w -M -MT unit -o -", unit).replace("\\\n", "")
    included = [Path(unit.directory, name) for name in shlex.split(rule)[1:]]
    files = [ROOT / ".clang-tidy", Path(__file__).absolute(), *included]
    facts = [version, *shlex.split(unit.command), *(f"{path} {digest(path)}" for path in files)]
    text = "\n".join(facts).replace(str(ROOT), "")
    return hashlib.sha256(text.encode()).hexdigest()


def check(unit: Unit, build: Path, stamp: Path) -> bool:
    command = [TIDY, "--quiet", f"-p={build}", f"--header-filter={OUR_FILES}", unit.file]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder in the checkout")
    parser.add_argument("passed", type=Path, help="a folder that remembers which units passed")
    arguments = parser.parse_args()
    arguments.passed.mkdir(parents=True, exist_ok=True)

    entries = json.loads((arguments.build / "compile_commands.json").read_text())
    # The others are nanobind's.
    ours = [
        Unit(entry["file"], entry["command"], entry["directory"])
        for entry in entries
        if Path(entry["file"]).is_relative_to(ROOT)
    ]
    headers = [unit for unit in ours if unit.file.endswith(PRECOMPILED_HEADER)]
    units = [unit for unit in ours if unit not in headers]
    if not units:
        sys.exit(f"{arguments.build} compiles nothing in {ROOT}")
    version = subprocess.check_output([TIDY, "--version"], text=True)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        stamps = pool.map(lambda unit: arguments.passed / key(unit, version), units)
        new = {unit: stamp for unit, stamp in zip(units, stamps, strict=True) if not stamp.exists()}
        if new:
            list(pool.map(lambda header: run(header.command, header), headers))
        passes = list(pool.map(lambda unit: check(unit, arguments.build, new[unit]), new))
    print(f"clang-tidy: {len(new)} of {len(units)} units are new, and {passes.count(False)} failed")
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
