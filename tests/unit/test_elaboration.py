"""Inferred types, type errors and definedness conditions, without Lean."""

import pytest

from leanbridge import SourceError
from leanbridge.compiler import statement
from leanbridge.compiler.module import Module
from leanbridge.compiler.program import Program
from leanbridge.exporter.source_printer import print_proposition
from leanbridge.library.resolver import Library
from leanbridge.source_text import Text
from leanbridge.syntax.parser import parse_definitions, parse_expression

LET = "x = 1; v = [1, 2]; M = [v, v]; f(t) = 1 / t; identity_of(t) = t"


def compile_expression(source):
    module = Module()
    module.add_definitions(parse_definitions(Text.from_string(LET, "let")))
    return Program(module, {}).compile_expression(parse_expression(Text.from_string(source, "test")))


@pytest.mark.parametrize(
    ("source", "description"),
    [
        ("M @ v", "a list of numbers"),
        ("v + M", "a list of lists of numbers"),
        ("sum(M, axis=1)", "a list of numbers"),
        ("[[], [true]]", "a list of lists of truth values"),
        ('(identity_of("a"), identity_of(1))', "a tuple (a string, a number)"),
        ("{k > 1 for k in v}", "a set of truth values"),
        ("iid(bernoulli(x), 2)", "a law of lists of numbers"),
    ],
)
def test_type(source, description):
    assert compile_expression(source).body.type.describe() == description


@pytest.mark.parametrize(
    ("source", "fragments"),
    [
        *(
            (f"{name}(M)", [f"`{name}(M, axis=0)`", f"`{name}(flatten(M))`"])
            for name in ("sum", "prod", "mean", "min", "max", "var", "std", "median")
        ),
        ("softmax(M)", ["`softmax(M, axis=1)`", "`softmax(M, axis=None)`"]),
        ("M / sum(M)", ["`sum(M)` is ambiguous"]),
        ("sum([row for row in M])", ["is ambiguous"]),
        ("sum((v, v))", ["is ambiguous"]),
        ("sum(v, axis=1)", ["`axis`"]),
        ("cov(v, v)", ["ddof=1", "ddof=0"]),
        ("[1/3] * 3", ["`[1/3 for _ in range(3)]`", "`array([1/3]) * 3`"]),
        ("x * [v]", ["`[v for _ in range(x)]`"]),
        ("list(v) + [1]", ["`concat(u, v)`"]),
        ("v.tolist() * 2", ["`tile(v, n)`"]),
        ("M^2", ["`M ** k`", "`matrix_power(M, k)`"]),
        ("sorted([{2}, {1}])", ["no total order"]),
        ("round(1, digit=2)", ["no parameter `digit`"]),
        ("round(1, x=2)", ["twice"]),
        ('1 = "a"', ["one type", "a number and a string"]),
        ("f(1, 2)", ["takes 1 argument, but gets 2"]),
    ],
)
def test_error(source, fragments):
    with pytest.raises(SourceError) as raised:
        compile_expression(source)
    assert [fragment for fragment in fragments if fragment not in raised.value.message] == []


@pytest.mark.parametrize(
    ("source", "condition"),
    [
        ("x + x / 2", "True"),
        ("log(1 / x)", "x ≠ 0 ∧ 0 < 1 / x"),
        ("f(x)", "f.defined x = true"),
        ("x > 0 and sqrt(x) > 0", "x > 0 → 0 ≤ x"),
        ("x > 0 or 1 / x > 0", "¬(x > 0) → x ≠ 0"),
        ("1 / x if x > 0 else log(x)", "(x > 0 → x ≠ 0) ∧ (¬(x > 0) → 0 < x)"),
        ("v[x]", "InRange v x"),
        ("any(1 / k > 0 for k in v)", "∀ k ∈ v, k ≠ 0"),
        ("all(1 / k > 0 for k in Real if k > 0)", "∀ k : ℝ, k > 0 → k ≠ 0"),
    ],
)
def test_definedness_condition(source, condition):
    claim = compile_expression(source)
    assert print_proposition(claim.domain, claim.calls) == condition


@pytest.mark.parametrize(
    ("source", "condition"),
    [
        ("all(k > 0 for k in 1..3)", None),
        ("any(k > 0 for k in v)", None),
        ("all(k > 0 for k in v)", "∃ k ∈ v, True"),
        ("all(k > 1 implies k > 0 for k in Real if k < 5)", "∃ k : ℝ, k < 5 ∧ k > 1"),
        ("all(all(k > 0 for k in row) for row in M)", "∃ row ∈ M, ∃ k ∈ row, True"),
    ],
)
def test_inhabitance_condition(source, condition):
    claim = compile_expression(source)
    assert (claim.inhabited and print_proposition(claim.inhabited, claim.calls)) == condition


def test_each_dependency_is_compiled_once(write, monkeypatch):
    paths = [write("let: c0 = 0", "s0.yaml")]
    paths += [write(f"uses: [s{n - 1}]\nlet: c{n} = c{n - 1} + 1", f"s{n}.yaml") for n in range(1, 20)]
    library, modules, name_checker = Library(paths[0].parent), [], statement.NameChecker
    monkeypatch.setattr(
        statement, "NameChecker", lambda module, errors: modules.append(module) or name_checker(module, errors)
    )
    for path in paths:
        statement.compile_statement(library.resolve(path))
    assert len(modules) == 20 + 19  # each once for its own claims, and once as a dependency
