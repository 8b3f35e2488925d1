"""Measure the time and memory of subprocesses, cold or already running."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

import psutil

TIMEOUT_SECONDS = 600
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Failed(Exception):
    """A measured command failed or timed out."""


@dataclass(frozen=True)
class Cost:
    """Seconds of wall and CPU time, and the peak resident bytes of the largest process."""

    wall: float = 0
    cpu: float = 0
    memory: int = 0

    def __add__(self, other: Cost) -> Cost:
        return Cost(self.wall + other.wall, self.cpu + other.cpu, max(self.memory, other.memory))

    def scaled(self, factor: float, fixed: Cost | None = None) -> Cost:
        """Return the cost of `factor` times the workload, with the `fixed` cost counted once."""
        fixed = fixed or Cost()
        wall, cpu = (base + (total - base) * factor for base, total in ((fixed.wall, self.wall), (fixed.cpu, self.cpu)))
        return replace(self, wall=wall, cpu=cpu)


def measure_commands(
    *commands: Sequence[object], timeout: float = TIMEOUT_SECONDS
) -> tuple[Cost, list[tuple[int, str]]]:
    """Run `commands` concurrently. Return their total cost, and each one's exit status and output."""
    with ExitStack() as stack:
        outputs = [stack.enter_context(tempfile.TemporaryFile("w+")) for _ in commands]
        started, processes, usages = time.perf_counter(), [], []
        for command, output in zip(commands, outputs, strict=True):
            processes.append(subprocess.Popen(list(map(str, command)), stdout=output, stderr=subprocess.DEVNULL))
            stack.callback(processes[-1].kill)
            timer = threading.Timer(timeout, processes[-1].kill)
            timer.start()
            stack.callback(timer.cancel)
        for process, output in zip(processes, outputs, strict=True):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            usages.append(usage)
            output.seek(0)
        wall = time.perf_counter() - started
        if wall >= timeout:
            raise Failed(f"timed out after {timeout:g} s")
        cpu = sum(usage.ru_utime + usage.ru_stime for usage in usages)
        cost = Cost(wall, cpu, max(usage.ru_maxrss for usage in usages) * _RSS_UNIT)
        return cost, [(process.returncode, output.read()) for process, output in zip(processes, outputs, strict=True)]


def measure_call(task: Callable[[], object]) -> Cost:
    """Return the cost of `task`, including long-lived child processes. Memory is their final resident size."""
    children = psutil.Process().children(recursive=True)

    def get_cpu_seconds() -> float:
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)

    initial_cpu_seconds, started = get_cpu_seconds(), time.perf_counter()
    task()
    wall = time.perf_counter() - started
    return Cost(wall, get_cpu_seconds() - initial_cpu_seconds, max(child.memory_info().rss for child in children))
