"""Seeded random input: damaged files, and expressions that mix every form of the notation."""

import random
import re
from pathlib import Path

import pytest
from fuzzing import LET, WORDS, try_claim, try_file

from leanbridge import limits
from leanbridge.strategies import evaluation

SEEDS = [path.read_bytes() for path in sorted((Path(__file__).parents[1] / "cases").glob("*/*.yaml"))]
ATOMS = "v M P t 0 1 2 (-1) 0.5 'a' true [] {} [[]] inf missing (1..3) g(2) {1,2} [t] [P] (1,2) bernoulli(1)".split()
FORMS = """(_ + _); (_ - _); (_ * _); (_ / _); (_ % _); (_ ^ _); (_ @ _); (-_); (_ = _); (_ < _ <= _); (_ in _);
(_ and _); (_ or _); (not _); (_ if _ = _ else _); (_ ≈ _ ± _); (_ ≈ [1, 2.0...]); [_, _]; [_]; (_, _); {_, _}; _[_];
_[_:]; _[::_]; _[:, _]; [$ for x in _]; [$ for x in _ if $ = _]; {$ for x in _}; [$ for (x, y) in _];
[$ for y in _ for x in _]; sum($ for x in _); all($ = _ for x in _); any($ != _ for x in _); count($ = _ for x in _);
E($ for x in _); Var($ for x in _ if $ != _); Pr($ = _ for x in _); law($ for x in _ if $ != _); law({_: 1/2, _: 1/2});
uniform(_); iid(_, _); len(_); sum(_); prod(_); max(_); min(_, _); mean(_); sorted(_); reversed(_); flatten(_);
zip(_, _); concat(_, _); enumerate(_); transpose(_); argsort(_); subsets(_, _); reshape(_, _, _); norm(_, _); abs(_);
round(_, _); det(_); inv(_); rank(_); median(_); cumsum(_); range(_, _, _); E(_); f(_); g(_); sqrt(_); gcd(_, _)"""


@pytest.fixture(autouse=True)
def _small_budgets(monkeypatch):
    for name in ("MAX_EVALUATION_STEPS", "MAX_COLLECTION_SIZE", "MAX_NUMBER_BITS"):
        monkeypatch.setattr(limits, name, 2000)


def test_damaged_files_are_compiled_or_refused():
    rng, valid = random.Random(1), 0
    for _ in range(1500):
        content = bytearray(rng.choice(SEEDS))
        place = rng.randrange(len(content))
        content[place : place + rng.randrange(4)] = rng.choice([rng.randbytes(1), rng.choice(WORDS).encode(), b"\n"])
        valid += try_file(bytes(content))
    assert 100 < valid < 1400


def generate_well_typed_claims(seed, count):
    """Fill forms with expressions that compiled before, and keep what compiles."""
    rng, forms, known, claims = random.Random(seed), [form.strip() for form in FORMS.split(";")], list(ATOMS), set()

    def fill_hole(hole):
        if hole[0] == "$":
            return re.sub("[_$]", lambda _: rng.choice(["x", pick_expression()]), rng.choice([*forms, *["x"] * 60]))
        return pick_expression()

    def pick_expression():
        return rng.choice(rng.choice([ATOMS, known]))

    while len(claims) < count:
        left = re.sub("[_$]", fill_hole, rng.choice(forms))
        if len(left) < 100 and try_claim(f"len([{left}]) = 1"):
            known.append(left)
            others = (f"{left} = {right}" for right in (pick_expression(), pick_expression(), pick_expression(), left))
            claims.add(next(filter(try_claim, others), f"len([{left}]) = 1"))
    return sorted(claims)


def test_the_kernel_confirms_the_evaluator_on_whatever_compiles(check_claims, monkeypatch):
    proposals, propose = [], evaluation.propose_verdict

    def record_proposal(*arguments, **options):
        proposals.append(propose(*arguments, **options))
        return proposals[-1]

    monkeypatch.setattr(evaluation, "propose_verdict", record_proposal)
    results = check_claims(*generate_well_typed_claims(1, 300), let=LET)
    representable = [result for result in results if "the shape of an array with no rows" not in result.message]
    assert {result.status for result in representable} == {"proved", "refuted", "undefined"}
    proposed = {result.text: proposal.verdict for result, proposal in zip(results, proposals, strict=True)}
    assert {result.text: result.status for result in results} == proposed
