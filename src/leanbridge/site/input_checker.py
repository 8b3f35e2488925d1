"""Check a statement with a reader's inputs, in an interruptible subprocess. No file is read or written."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from decimal import Decimal
from functools import partial

from markupsafe import Markup

from leanbridge.compiler.statement import compile_statement
from leanbridge.errors import LeanbridgeError, SourceError, UsageError
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.numerics.proposal import describe_value
from leanbridge.recursion import run_with_large_stack
from leanbridge.runner.checker_subprocess import CheckerSubprocess
from leanbridge.runner.executor import Outcome, check_statement_batch
from leanbridge.site.catalogue import Entry
from leanbridge.site.statement_view import build_statement_view, render_inline_math
from leanbridge.source_text import Text
from leanbridge.sources.model import WrittenClaim
from leanbridge.syntax.parser import parse_expression
from leanbridge.toolchain.build import Installation
from leanbridge.toolchain.task_process import SubprocessFailure
from leanbridge.toolchain.worker import Worker

type ProvedValues = dict[str, Markup]
type InputCheckResult = tuple[Outcome | None, ProvedValues]

_GRACE_SECONDS = 2.0  # a shorter check is not interrupted, since restarting the subprocess costs as much
_POLL_SECONDS = 0.1
_MAX_PROVED_VALUES = 24
_MAX_VALUE_LENGTH = 300
_DECIMAL_SUFFIX = re.compile(r"(?<=[0-9]) \([^()]*\)")
_APPROXIMATE_VALUE = re.compile(r"about (-?[0-9.]+(?:[eE][-+]?[0-9]+)?)")


class InputChecker:
    """Runs one check at a time on a dedicated worker, so that it never delays the check that follows a save."""

    def __init__(self, installation: Installation, timeout: float) -> None:
        self._installation, self._timeout = installation, timeout
        self._executor = ThreadPoolExecutor(1)
        self._subprocess: CheckerSubprocess | None = None
        self._closed = False

    def warm_up(self) -> None:
        """Start the worker in the background, so that the first request does not wait for it."""
        self._executor.submit(self._ensure_subprocess)

    def check_inputs(
        self, entry: Entry, inputs: Mapping[str, str], is_client_connected: Callable[[], bool]
    ) -> tuple[Entry, ProvedValues]:
        """Return a copy of `entry` with the verdicts for `inputs`, and the values that Lean proved.

        The check is cancelled once `is_client_connected` returns false. Raises `LeanbridgeError`.
        """
        resolved = _apply_inputs(entry, inputs)
        names = run_with_large_stack(
            lambda: build_statement_view(entry).data_flow.varying_constants[:_MAX_PROVED_VALUES]
        )
        future = self._executor.submit(self._run_task, partial(_check_and_prove_values, resolved, names, self._timeout))
        grace_deadline = time.monotonic() + _GRACE_SECONDS
        while not wait([future], _POLL_SECONDS).done:
            if self._closed or (time.monotonic() > grace_deadline and not is_client_connected()):
                subprocess = self._subprocess
                if not future.cancel() and subprocess and not future.done():
                    subprocess.interrupt()
                raise LeanbridgeError("the check was cancelled")
        if (check_result := future.result()) is None:
            raise LeanbridgeError("the checker subprocess exited; try again")
        outcome, values = check_result
        if isinstance(outcome, SourceError):
            raise outcome
        if outcome is None:
            return entry, values
        result = replace(entry.result, claims=outcome.claims, definitions=outcome.definitions, cached=False)
        # The reviews do not apply to these inputs.
        reviews = entry.reviews and [{**review, "stale": True} for review in entry.reviews]
        return replace(entry, checked=replace(entry.checked, result=result, resolved=resolved), reviews=reviews), values

    def _run_task(self, task: Callable[[Worker], InputCheckResult]) -> InputCheckResult | None:
        try:
            subprocess = self._ensure_subprocess()
            return subprocess.run_with_worker(task) if subprocess else None
        except SubprocessFailure:
            return None

    def _ensure_subprocess(self) -> CheckerSubprocess | None:
        """Return the subprocess, restarting it if necessary, or `None` after `close`."""
        if self._closed:
            return None
        if not self._subprocess or self._subprocess.is_interrupted:
            if self._subprocess:
                self._subprocess.close()
            self._subprocess = CheckerSubprocess(self._installation)
            self._subprocess.start()
        return self._subprocess

    def close(self) -> None:
        """Terminate the subprocess."""
        self._closed = True
        if self._subprocess:
            self._subprocess.interrupt()
        self._executor.shutdown(cancel_futures=True)
        if self._subprocess:
            self._subprocess.close()


def _apply_inputs(entry: Entry, inputs: Mapping[str, str]) -> ResolvedStatement:
    resolved = entry.checked.resolved
    if resolved is None or entry.result.errors:
        raise UsageError(f"cannot check inputs: statement `{entry.result.id}` is invalid")
    defaults = {assignment.name.value: assignment.value.value for assignment in resolved.statement.inputs}
    for name in inputs:
        if name not in defaults:
            raise UsageError(f"this statement has no input `{name}`")
    overrides = {name: value for name, value in inputs.items() if value.strip() != defaults[name].strip()}
    return replace(resolved, overrides=overrides)


# The functions below run in the subprocess.


def _check_and_prove_values(
    resolved: ResolvedStatement, names: Sequence[str], timeout: float, worker: Worker
) -> InputCheckResult:
    outcome = check_statement_batch([resolved], timeout, worker)[0] if resolved.overrides else None
    if isinstance(outcome, SourceError):
        return outcome, {}
    return outcome, {name: value for name in names if (value := _prove_value(resolved, name, timeout, worker))}


def _prove_value(resolved: ResolvedStatement, name: str, timeout: float, worker: Worker) -> Markup | None:
    """Evaluate the constant `name` in Python, and return the typeset value if Lean proves the equation."""
    program = compile_statement(resolved, claims=False).program
    try:
        value = describe_value(program.compile_expression(parse_expression(Text.from_string(name, name))).body)
    except SourceError:  # `name` is an alias of a function
        return None
    if len(value) > _MAX_VALUE_LENGTH or "..." in value:
        return None
    figure, rounded_count = _APPROXIMATE_VALUE.subn(
        lambda match: f"{Decimal(match[1]):.6g}", _DECIMAL_SUFFIX.sub("", value)
    )
    equation = Text.from_string(f"{name} {'≈' if rounded_count else '='} {figure}", name)
    claim = WrittenClaim(Text.from_string("value", name), 1, equation, "proved")
    probe = replace(resolved, statement=replace(resolved.statement, claims=[claim]))
    (outcome,) = check_statement_batch([probe], timeout, worker)
    if isinstance(outcome, SourceError) or outcome.claims[0].status != "proved":
        return None
    return render_inline_math(program.module, parse_expression(equation).args[1], approximate=bool(rounded_count))
