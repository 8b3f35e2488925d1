"""Neither a faulty strategy nor a mismatched response can produce a verdict."""

import json
import pickle
from dataclasses import FrozenInstanceError, replace

import pytest
from msgspec import structs

from leanbridge.kernel.driver import Conclusion, ProofAttempt
from leanbridge.kernel.protocol import Accepted
from leanbridge.results import Verdict
from leanbridge.runner import statement_check
from leanbridge.toolchain.worker import Worker


def conclude_without_attempt(name, claim):
    yield from ()
    return Conclusion(ProofAttempt(name, claim, Verdict.PROVED))


def conclude_after_rejection(name, claim):
    yield (attempt := ProofAttempt(name, claim, Verdict.PROVED))
    return Conclusion(attempt)


def conclude_another_verdict(name, claim):
    yield (attempt := ProofAttempt(name, claim, Verdict.REFUTED))
    return Conclusion(replace(attempt, verdict=Verdict.PROVED))


def conclude_from_another_claim(name, claim):
    yield (attempt := ProofAttempt(name, replace(claim, body=replace(claim.body, op="ne")), Verdict.PROVED))
    return Conclusion(attempt)


@pytest.mark.parametrize(
    "strategy",
    [conclude_without_attempt, conclude_after_rejection, conclude_another_verdict, conclude_from_another_claim],
)
def test_conclusion_without_a_matching_theorem_is_unknown(check, monkeypatch, strategy):
    monkeypatch.setattr(statement_check, "prove_automatically", lambda name, claim, *_: strategy(name, claim))
    (result,) = check("claims: {a: 1 = 2}").claims
    assert (result.status, result.theorem, result.repeatable) == ("unknown", None, False)


@pytest.mark.parametrize(
    "fields", [{"name": ("Statement", "example", "Claim", "b")}, {"statement_hash": "0" * 64}, {"axioms": ("sorryAx",)}]
)
def test_mismatched_acceptance_is_unknown(check, monkeypatch, fields):
    run_exchanges = Worker.run_exchanges

    def corrupt_first_response(self, exchanges):
        run_exchanges(self, exchanges)
        responses = exchanges[0].responses
        assert isinstance(responses[0], Accepted)
        responses[0] = structs.replace(responses[0], **fields)

    monkeypatch.setattr(Worker, "run_exchanges", corrupt_first_response)
    results = check("claims: {a: 1 = 1, b: 2 = 2}").claims
    assert [(result.status, result.repeatable) for result in results] == [("unknown", False), ("proved", True)]


def test_results_are_immutable_and_verdicts_behave_as_strings(checker, write):
    report = checker.check(write("claims: {a: 1 = 2}"), cache=False, write=False)
    statement = report.statements[0]
    (claim,) = statement.claims
    for result, attribute in [(report, "statements"), (statement, "claims"), (claim, "status")]:
        with pytest.raises(FrozenInstanceError):
            setattr(result, attribute, None)
    statuses = [statement.status, claim.status, claim.expect]
    assert statuses == json.loads(json.dumps(statuses)) == ["failed", "refuted", "proved"]
    assert f"{claim.status} {statuses}" == "refuted ['failed', 'refuted', 'proved']"
    assert pickle.loads(pickle.dumps(report)) == report
