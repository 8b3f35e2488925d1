"""The three implementations that are compared: leanbridge, batch files of idiomatic Lean, and warm REPLs."""

import compileall
import json
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from queue import SimpleQueue

from cases import LEAN_HEADER, Case
from measure import TIMEOUT_SECONDS, Cost, Failed, measure_call, measure_commands

from leanbridge.toolchain.build import ensure_installed
from leanbridge.toolchain.install import Toolchain
from leanbridge.toolchain.package_files import PACKAGE_DIRECTORY

_BASELINE_OPTIONS = ("--memory=6144", "--tstack=4000000")  # the memory cap and the stack that our workers get
_WARM_UP = "example : mean [1, 2] = 3/2 := by decide +kernel"


@dataclass
class Runner:
    """Runs each implementation in `temporary_directory`. `repl` is a built checkout of the Lean REPL."""

    temporary_directory: Path
    repl: Path | None
    toolchain: Toolchain
    core_count: int

    def write_library(self, cases: Sequence[Case]) -> Path:
        """Write `cases` to a new directory of statement files, without records."""
        directory = Path(tempfile.mkdtemp(dir=self.temporary_directory)) / "statements"
        directory.mkdir()
        for index, case in enumerate(cases):
            for name, content in {f"s{index}.yaml": case.yaml, **case.files}.items():
                (directory / name).write_text(content)
        return directory

    def run_leanbridge(self, path: Path, *, cache: bool = False) -> Cost:
        """Measure `leanbridge check`, which writes the records. Raises `Failed` on an unexpected verdict."""
        command = [sys.executable, "-m", "leanbridge", "check", "--json", path, *([] if cache else ["--no-cache"])]
        cost, [(status, output)] = measure_commands(command)
        if status:
            statements = json.loads(output)["statements"] if output else []
            unexpected = [
                problem["message"] or problem["status"]
                for statement in statements
                for problem in statement["errors"] + statement["claims"]
                if problem.get("status") != problem.get("expect", "")
            ]
            raise Failed(
                f"exit status {status}, {len(unexpected)} claims not as expected: {''.join(unexpected[:1])[:200]}"
            )
        return cost

    def run_batch_files(self, cases: Sequence[Case], scale: float = 1, *, timeout: float = TIMEOUT_SECONDS) -> Cost:
        """Measure `lean` on one file per core, and extrapolate to `scale` times the workload."""
        commands, count = [], min(self.core_count, len(cases))
        for core in range(count):
            file = self.temporary_directory / f"Batch{core}.lean"
            batch = cases[core * len(cases) // count : (core + 1) * len(cases) // count]
            file.write_text(LEAN_HEADER + "".join(_wrap_in_namespaces(batch)))
            commands.append([self.toolchain.get_executable("lean"), *_BASELINE_OPTIONS, file])
        cost, exits = measure_commands(*commands, timeout=timeout)
        for status, output in exits:
            if status:
                raise Failed(output.partition("error: ")[2].partition("\n")[0][:100] or f"exit status {status}")
        return cost if scale == 1 else cost.scaled(scale, self._batch_startup_cost)

    @cached_property
    def _batch_startup_cost(self) -> Cost:
        return self.run_batch_files([Case("", "")] * self.core_count)

    def run_repls(self, cases: Sequence[Case], scale: float = 1, *, count: int | None = None) -> Cost:
        """Measure one warm REPL per core, each taking the next case from a queue. Start-up is not counted."""
        from lean_interact import Command

        with self._start_repls(min(count or self.core_count, len(cases))) as idle:

            def check_case(text: str) -> None:
                server, env = idle.get()
                try:
                    response = server.run(Command(cmd=text, env=env), timeout=TIMEOUT_SECONDS)
                except (OSError, ValueError) as error:
                    raise Failed(str(error).partition("\n")[0][:100]) from None
                finally:
                    idle.put((server, env))
                if not hasattr(response, "env") or not response.lean_code_is_valid(allow_sorry=False):
                    raise Failed("Lean reported an error")

            with ThreadPoolExecutor(idle.qsize()) as threads:
                return measure_call(lambda: list(threads.map(check_case, _wrap_in_namespaces(cases)))).scaled(scale)

    @contextmanager
    def _start_repls(self, count: int) -> Iterator[SimpleQueue]:
        from lean_interact import Command, LeanREPLConfig, LeanServer

        config = LeanREPLConfig(
            local_repl_path=self.repl, build_repl=False, lake_path=self.toolchain.get_executable("lake")
        )
        idle = SimpleQueue()
        with ExitStack() as stack:
            for _ in range(count):
                server = LeanServer(config)
                stack.callback(server.kill)
                idle.put((server, server.run(Command(cmd=LEAN_HEADER + _WARM_UP)).env))
            yield idle


def create_runner(temporary_directory: Path, repl: Path | None) -> Runner:
    """Set up an empty verdict cache that shares the user's built library, and run one check to warm up."""
    installation = ensure_installed(print)
    toolchain, cache_directory = installation.toolchain, temporary_directory / "cache"
    cache_directory.mkdir()
    (cache_directory / "builds").symlink_to(installation.directory.parent)
    os.environ["PATH"] = toolchain.get_environment()["PATH"]
    os.environ |= {"LEANBRIDGE_CACHE": str(cache_directory), "LEANBRIDGE_LEAN": str(toolchain.prefix)}
    compileall.compile_dir(PACKAGE_DIRECTORY, quiet=1)  # as installing the package does
    runner = Runner(temporary_directory, repl, toolchain, os.process_cpu_count())
    runner.run_leanbridge(runner.write_library([Case("claims: {warm_up: 1 = 1}")]))
    return runner


def _wrap_in_namespaces(cases: Sequence[Case]) -> list[str]:
    return [f"namespace S{index}\n{case.lean}end S{index}\n" for index, case in enumerate(cases)]
