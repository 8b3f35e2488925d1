"""Choose the strategy for a claim that has no user proof."""

from leanbridge.deadline import DeadlineExceededError
from leanbridge.ir import Claim
from leanbridge.kernel.driver import Conclusion, Strategy
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.strategies.conventions import respect_conventions
from leanbridge.strategies.evaluation import prove_by_evaluation
lazy from leanbridge.strategies.quantified.verdict_search import prove_by_search


def needs_search(claim: Claim) -> bool:
    """Return whether `claim` quantifies over an infinite domain."""
    return "infinite" in claim.features


def prove_automatically(name: str, claim: Claim, evaluator: Evaluator | None = None) -> Strategy:
    """Return the strategy for `claim`. Claims that share `evaluator` share the values of their constants."""
    if needs_search(claim):
        strategy = prove_by_search(name, claim)
    else:
        strategy = prove_by_evaluation(name, claim, evaluator or Evaluator())
    return _catch_timeout(respect_conventions(claim, strategy))


def _catch_timeout(strategy: Strategy) -> Strategy:
    try:
        return (yield from strategy)
    except DeadlineExceededError:
        message = "The timeout was reached while Python worked on it. Raise `--timeout`, or make the claim smaller."
        return Conclusion(None, message, repeatable=False)
