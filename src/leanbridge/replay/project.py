"""Run Lean's own programs on an exported project. No stage relies on an exit status alone."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from leanbridge import limits
from leanbridge.errors import LeanUnavailable
from leanbridge.toolchain.install import Progress, Toolchain
from leanbridge.toolchain.process import start_logged_process

_MAX_QUOTED_LINES = 20
_BUILD_STEP = re.compile(r". \[(\d+/\d+)\] \w+ (\S+)")


class AuditedDeclaration(NamedTuple):
    """A declaration in a compiled module, with every axiom that it depends on."""

    module: str
    name: tuple[str, ...]
    is_theorem: bool
    axioms: list[str]


class StageFailure(NamedTuple):
    """A failure of one module or, if `module` is `None`, of the whole project."""

    module: str | None
    message: str


@dataclass(slots=True)
class Project:
    """A freshly exported Lake project."""

    directory: Path
    toolchain: Toolchain
    jobs: int
    progress: Progress

    def list_modules(self) -> list[str]:
        """Return the name of every module that has a source file."""
        sources = self.directory / "lean"
        return sorted(".".join(path.relative_to(sources).with_suffix("").parts) for path in sources.rglob("*.lean"))

    @property
    def _olean_directory(self) -> Path:
        return self.directory / ".lake" / "build" / "lib" / "lean"

    def is_built(self, module: str) -> bool:
        """Return whether `module` has an `.olean` file."""
        return self._olean_directory.joinpath(*module.split(".")).with_suffix(".olean").exists()

    def _run_program(self, program: str, *arguments: str) -> Iterator[str]:
        """Run `program` with Lake's caches off. Yield its output lines, then a failure line if it fails."""
        environment = {name: value for name, value in self.toolchain.get_environment().items() if "LAKE_" not in name}
        environment |= {"LAKE_ARTIFACT_CACHE": "false", "LAKE_CACHE_DIR": "", "LEAN_NUM_THREADS": str(self.jobs)}
        if program != "lake":
            environment |= {"LEAN_PATH": str(self._olean_directory)} | limits.get_lean_stack_environment()
        try:
            with start_logged_process(
                [self.toolchain.get_executable(program), *arguments],
                cwd=self.directory,
                env=environment,
            ) as process:
                yield from (line.rstrip() for line in process.stdout or ())
                if status := process.wait():
                    yield f"{_format_failure_prefix(program)} {status}"
        except OSError as error:
            raise LeanUnavailable(
                f"`{program}` could not be run: {error.strerror}. Reinstall the Lean in {self.toolchain.prefix}."
            ) from None

    def build(self) -> list[StageFailure]:
        """Run `lake build` on the library and the statements."""
        self.progress("Replay: building the library and the statements from their sources")
        failed: dict[str, list[str]] = {}
        last_lines: deque[str] = deque(maxlen=_MAX_QUOTED_LINES)
        output_lines: list[str] = []
        for line in self._run_program(
            "lake", "build", "--no-ansi", "--no-cache", "--rehash", "LeanBridge", "Statements"
        ):
            if step := _BUILD_STEP.match(line):
                self.progress(f"Replay: building [{step[1]}]")
                output_lines = failed.setdefault(step[2], []) if line.startswith("✖") else []
            elif not line.startswith("trace:"):
                output_lines.append(line)
                last_lines.append(line)
        failures = [
            StageFailure(module, "\n".join(["the build failed", *output_lines[:_MAX_QUOTED_LINES]]))
            for module, output_lines in failed.items()
        ]
        if not failures and (_has_failed("lake", last_lines) or not all(map(self.is_built, self.list_modules()))):
            return [StageFailure(None, "\n".join(["`lake build` did not build every module", *last_lines]))]
        return failures

    def recheck(self, modules: Sequence[str]) -> list[StageFailure]:
        """Run `leanchecker` on `modules`. It stops at the first rejection, so it is rerun on the remainder."""
        self.progress("Replay: rechecking every declaration with the kernel (a minute or more)")
        failures: list[StageFailure] = []
        remaining = set(modules)
        while remaining:
            remaining_count, module, output_lines = len(remaining), None, []
            for line in self._run_program("leanchecker", "--verbose", *self._find_covering_prefixes(remaining)):
                if line.startswith("replaying "):
                    module = line.removeprefix("replaying ")
                    remaining.discard(module)
                    self.progress(f"Replay: leanchecker [{len(modules) - len(remaining)}/{len(modules)}]")
                else:
                    output_lines.append(line)
            quoted = output_lines[:_MAX_QUOTED_LINES]
            if len(remaining) == remaining_count:
                return [
                    *failures,
                    StageFailure(None, "\n".join([f"leanchecker skipped {remaining_count} of the modules", *quoted])),
                ]
            if _has_failed("leanchecker", output_lines):
                rejected_module = (
                    module if any(line.endswith(f"found a problem in {module}") for line in output_lines) else None
                )
                failures.append(StageFailure(rejected_module, "\n".join(["leanchecker rejected the module", *quoted])))
        return failures

    def _find_covering_prefixes(self, modules: set[str]) -> list[str]:
        """Return few prefixes that cover `modules`, since leanchecker scans the search path once per argument."""
        partly_selected_roots = {module.partition(".")[0] for module in self.list_modules() if module not in modules}
        return sorted(
            {module if (root := module.partition(".")[0]) in partly_selected_roots else root for module in modules}
        )

    def audit(self, modules: Sequence[str]) -> list[AuditedDeclaration] | StageFailure:
        """Return the declarations of the compiled `modules`, with their axioms."""
        self.progress("Replay: listing theorems and axioms")
        request_path, response_path = self.directory / "audit-request.json", self.directory / "audit.json"
        request_path.write_text(json.dumps(modules))
        response_path.unlink(missing_ok=True)
        output_lines = list(
            self._run_program(
                "lean", "--run", str(Path(__file__).with_name("Audit.lean")), request_path.name, response_path.name
            )
        )
        try:
            entries = json.loads(response_path.read_bytes())
        except OSError, ValueError:
            return StageFailure(None, "\n".join(["the audit wrote no result", *output_lines[:_MAX_QUOTED_LINES]]))
        return [
            AuditedDeclaration(entry["module"], tuple(entry["name"]), entry["isTheorem"], entry["axioms"])
            for entry in entries
        ]


def _format_failure_prefix(program: str) -> str:
    return f"`{program}` exited with status"


def _has_failed(program: str, lines: Sequence[str]) -> bool:
    return bool(lines) and lines[-1].startswith(_format_failure_prefix(program))
