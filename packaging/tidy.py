"""Runs clang-tidy on each unit of build/, skipping those that passed with the same content.

Usage: tidy.py CACHE_DIR [FOLDER...]
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
TIDY = "clang-tidy-19"
# The build uses GCC and its warnings. Clang knows not all of them, and objects to GCC 12's own stable_sort.
QUIET_ABOUT_GCC = ["--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-deprecated-declarations"]
# Clang rejects a member of dtl 1.20 that is never instantiated, unless it parses templates on first use.
AROUND_DTL = ["--extra-arg=-fdelayed-template-parsing", "--extra-arg=-Wno-delayed-template-parsing-in-cxx20"]


def fingerprint(command: str, settings: bytes) -> str:
    """Covers the flags and every project file that the unit includes, wherever the clone is."""
    arguments = shlex.split(command)
    output = arguments.index("-o")
    del arguments[output : output + 2]
    rule = subprocess.run([*arguments, "-MM"], cwd=BUILD, capture_output=True, text=True, check=True).stdout
    included = [(BUILD / name).read_bytes() for name in shlex.split(rule.replace("\\\n", " "))[1:]]
    content = b"\0".join([settings, command.encode(), *included])
    return hashlib.sha256(content.replace(bytes(ROOT), b"")).hexdigest()


def check(unit: dict[str, str], cache: Path, settings: bytes) -> bool:
    passed = cache / fingerprint(unit["command"], settings)
    if passed.exists():
        return True
    flags = QUIET_ABOUT_GCC + (AROUND_DTL if "/core_base.dir/" in unit["file"] else [])
    result = subprocess.run(
        [TIDY, "--quiet", *flags, "-p", BUILD, unit["file"]], capture_output=True, text=True
    )
    if result.returncode == 0:
        passed.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    cache = Path(sys.argv[1])
    cache.mkdir(parents=True, exist_ok=True)
    folders = [base / folder for folder in sys.argv[2:] or ["."] for base in (BUILD, ROOT)]
    units = [
        unit
        for unit in json.loads((BUILD / "compile_commands.json").read_text())
        if any(Path(unit["file"]).is_relative_to(folder) for folder in folders)
        and not any(generated in unit["file"] for generated in ("/.rcc/", "_autogen/"))
    ]
    settings = (ROOT / ".clang-tidy").read_bytes() + subprocess.check_output([TIDY, "--version"])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: check(unit, cache, settings), units))
    print(f"clang-tidy: {sum(results)} of {len(results)} units clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
