"""Timing and reporting for the benchmarks."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "outside"))

from harness import BIN, Sandbox, environment_for  # noqa: E402

__all__ = ["BIN", "Sandbox", "environment_for"]

TOOLS = BIN.parent / "test-bin"


@dataclass
class Run:
    seconds: float
    megabytes: float = 0
    output: str = ""


def run(command, environment=None, allowed=(0,), cwd=None):
    """Wall time and peak resident memory of one process. GNU time reports the memory, because a child of
    this process would start out as large as this process is."""
    with tempfile.NamedTemporaryFile("r") as usage, tempfile.TemporaryFile("w+") as output:
        timed = ["/usr/bin/time", "-q", "-f", "%M", "-o", usage.name, *map(str, command)]
        started = time.perf_counter()
        result = subprocess.run(timed, env=environment, cwd=cwd, stdout=output, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - started
        if result.returncode not in allowed:
            sys.exit(f"{command} failed: {result.stderr.decode()[-2000:]}")
        output.seek(0)
        return Run(seconds, int(usage.read()) / 1024, output.read())


def median(measure, times=5):
    runs = [measure() for _ in range(times)]
    return Run(statistics.median(r.seconds for r in runs), max(r.megabytes for r in runs), runs[-1].output)


def cli(sandbox, *arguments, allowed=(0,)):
    return run([BIN / "snowdesk-cli", *arguments, "-p", sandbox.project], sandbox.environment, allowed)


def scratch():
    return tempfile.TemporaryDirectory(prefix="snowdesk-bench-", dir=os.environ.get("SNOWDESK_BENCH_DIR"))


def duration(seconds):
    return f"{seconds * 1000:,.0f} ms" if seconds < 1 else f"{seconds:,.1f} s"


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles):
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
