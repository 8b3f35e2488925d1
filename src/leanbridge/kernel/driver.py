"""The only path to a verdict.

A strategy is a generator that yields proof attempts and receives a response to each. It is not trusted: the driver
builds each proposition itself, and gives a verdict only for a theorem whose name and hash the worker confirms.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from leanbridge.ir import Claim, Node
from leanbridge.kernel import term_encoder
from leanbridge.kernel.declarations import build_verdict_proposition, collect_declarations
from leanbridge.kernel.names import get_theorem_name
from leanbridge.kernel.protocol import (
    ALLOWED_AXIOMS,
    STAGES_SCRIPT,
    Accepted,
    Cause,
    Query,
    Rejected,
    Request,
    Response,
    Theorem,
)
from leanbridge.results import ClaimResult, Verdict

type Strategy[Result = Conclusion] = Generator[ProofAttempt, Response, Result]


@dataclass(frozen=True, slots=True, eq=False)
class ProofAttempt:
    """A proposed proof that `claim` has `verdict`: by `script` or, without one, by kernel evaluation."""

    name: str
    claim: Claim
    verdict: Verdict
    script: str | None = None
    user_proof: str | None = None  # an author's tactics, which follow `script`
    scope: Sequence[Claim] = ()  # other claims whose definitions the proof mentions
    support: Sequence[Theorem] = ()  # theorems that are checked first, so that the proof can cite them
    query: Query | None = None  # ask this about the proposition instead of proving it


@dataclass(frozen=True, slots=True)
class Conclusion:
    """A strategy's result: the accepted attempt that decides the claim, if there is one, and its explanation."""

    attempt: ProofAttempt | None
    message: str = ""
    counterexample: Mapping[str, str] | None = None
    lemmas: Sequence[Sequence[str]] | None = None  # as in `ClaimResult`
    repeatable: bool = True


@dataclass(slots=True, eq=False)
class Driver[Result]:
    """Runs one strategy, and records which of its attempts the kernel accepted."""

    statement_id: str
    strategy: Strategy[Result]
    pending_attempt: ProofAttempt | None = field(default=None, init=False)
    return_value: Result = field(init=False)  # set when the strategy ends
    _response: Response | None = field(default=None, init=False)
    _accepted: dict[ProofAttempt, tuple[Node, Accepted]] = field(default_factory=dict, init=False)
    _is_repeatable: bool = field(default=True, init=False)

    def advance(self) -> None:
        """Start the strategy, or resume it with the last response, and run it to its next attempt or its end."""
        response, self._response = self._response, None
        try:
            self.pending_attempt = next(self.strategy) if response is None else self.strategy.send(response)
        except StopIteration as stop:
            self.pending_attempt, self.return_value = None, stop.value

    def build_result(
        self: Driver[Conclusion], unchecked: ClaimResult, claim: Claim, print_proposition: Callable[[Node], str]
    ) -> ClaimResult:
        """Return the result of `claim` after its strategy has ended. `unchecked` gives its name, text and line."""
        conclusion, attempt = self.return_value, self.return_value.attempt
        header = (unchecked.name, unchecked.text, unchecked.line, unchecked.expect)
        repeatable = self._is_repeatable and conclusion.repeatable
        if attempt is None:
            return ClaimResult(*header, message=conclusion.message, repeatable=repeatable)
        if attempt not in self._accepted or attempt.claim is not claim or attempt.name != unchecked.name:
            message = f"Internal error: a strategy concluded `{attempt.verdict}` without a theorem about this claim."
            return ClaimResult(*header, message=message, repeatable=False)
        proposition, response = self._accepted[attempt]
        return ClaimResult(
            *header,
            status=attempt.verdict,
            message=conclusion.message,
            counterexample=conclusion.counterexample or None,
            theorem=get_theorem_name(self.statement_id, attempt.name),
            statement=print_proposition(proposition),
            axioms=list(response.axioms),
            proof=attempt.script if attempt.user_proof is None else f"{attempt.script}\n{attempt.user_proof}",
            repeatable=repeatable,
            lemmas=conclusion.lemmas,
        )


@dataclass(frozen=True, slots=True)
class ProofBatch[D: Driver[Any]]:
    """A request, and for each theorem after its support: the driver, the attempt and the proposition."""

    request: Request
    items: Sequence[tuple[D, ProofAttempt, Node]]

    def apply_responses(self, responses: Sequence[Response]) -> None:
        """Give each driver its response. An acceptance counts only if it matches the theorem's name and hash."""
        request, start = self.request, self.request.support_count
        expected = zip(request.theorems[start:], request.compute_statement_hashes()[start:], responses, strict=True)
        for (driver, attempt, proposition), (theorem, digest, response) in zip(self.items, expected, strict=True):
            driver._response = response
            if isinstance(response, Accepted):
                if (response.name, response.statement_hash) != (request.get_full_name(theorem), digest):
                    driver._response = Rejected(Cause.MISMATCH, "the response has another theorem's name or hash")
                elif not ALLOWED_AXIOMS.issuperset(response.axioms):
                    driver._response = Rejected(Cause.MISMATCH, f"the proof depends on {', '.join(response.axioms)}")
                else:
                    driver._accepted[attempt] = proposition, response
            if isinstance(driver._response, Rejected) and not driver._response.cause.is_repeatable:
                driver._is_repeatable = False


def build_batches[D: Driver[Any]](drivers: Sequence[D]) -> list[ProofBatch[D]]:
    """Group the pending attempts by statement, and by whether they need tactics. One with support stays alone."""
    groups: dict[object, list[tuple[D, ProofAttempt, Node]]] = {}
    for driver in drivers:
        if attempt := driver.pending_attempt:
            is_evaluated = attempt.script in (None, STAGES_SCRIPT) and not attempt.query
            key = attempt if attempt.support else (driver.statement_id, is_evaluated)
            proposition = build_verdict_proposition(attempt.claim, attempt.verdict)
            groups.setdefault(key, []).append((driver, attempt, proposition))
    return [ProofBatch(_build_request(items), items) for items in groups.values()]


def _build_request(items: Sequence[tuple[Driver[Any], ProofAttempt, Node]]) -> Request:
    driver, first_attempt, _ = items[0]
    claims = [claim for _, attempt, _ in items for claim in (*attempt.scope, attempt.claim)]
    definitions = [term_encoder.encode_definition(declaration) for declaration in collect_declarations(claims)]
    theorems = [
        Theorem(
            attempt.name,
            term_encoder.encode_proposition(proposition),
            attempt.script,
            attempt.user_proof,
            query=attempt.query,
        )
        for _, attempt, proposition in items
    ]
    support, shares_decomposition = first_attempt.support, any("eigenvalues" in claim.features for claim in claims)
    return Request(driver.statement_id, definitions, [*support, *theorems], len(support), shares_decomposition)
