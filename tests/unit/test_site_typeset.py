"""Typesetting of the notation as MathML."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from leanbridge.compiler.module import Module, load_prelude
from leanbridge.compiler.program import Program
from leanbridge.compiler.statement import compile_statement
from leanbridge.runner.loading import load_statements
from leanbridge.site.typeset.typesetter import Typesetter
from leanbridge.source_text import Text
from leanbridge.syntax.parser import parse_definitions, parse_expression

LAYOUTS = {
    "mfrac": "frac<{};{}>",
    "msup": "{}^<{}>",
    "msub": "{}_<{}>",
    "munder": "{}_<{}>",
    "munderover": "{}_<{}>^<{}>",
    "msubsup": "{}_<{}>^<{}>",
    "msqrt": "√<{}>",
}


def flatten_mathml(markup):
    """Parse `markup`, which must be well formed, into one line in which `<...>` marks each layout group."""

    def format_element(element):
        children = [format_element(child) for child in element]
        if element.tag in LAYOUTS:
            assert len(children) == LAYOUTS[element.tag].count("{}")
            return LAYOUTS[element.tag].format(*children)
        return (element.text or "") + {"mtable": ";", "mtr": "&"}.get(element.tag, "").join(children)

    return re.sub(r"\s", "", format_element(ElementTree.fromstring(f"<math>{markup}</math>")))


def typeset(expression, let=""):
    module = Module()
    module.add_definitions(parse_definitions(Text.from_string(let, "let")))
    return flatten_mathml(
        Typesetter(module).typeset_expression(parse_expression(Text.from_string(expression, "claim")))
    )


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("a - (b - c) - d", "a−(b−c)−d"),
        ("(a + b) * c * (d * f)", "(a+b)⋅c⋅(d⋅f)"),
        ("a * -b - -c", "a⋅(−b)−(−c)"),
        ("-2^2 = (-2)^2", "−2^<2>=(−2)^<2>"),
        ("(2^3)^2 < 2^3^2", "(2^<3>)^<2><2^<3^<2>>"),
        ("(a / b)^2 + a / b / c", "(frac<a;b>)^<2>+frac<frac<a;b>;c>"),
        ("2*x + 2*3 + 2*(1/2)", "2x+2⋅3+2⋅frac<1;2>"),
        ("a // b + a % b", "⌊frac<a;b>⌋+(amodb)"),
        ("-a % b = -(a % b)", "(−a)modb=−(amodb)"),
        ("(A @ B).T @ np.linalg.inv(A.T) * np.pi", "((A@B)^<⊤>@(A^<⊤>)^<−1>)⋅π"),
        ("(x - y).sum(axis=0) + np.mean(M, axis=1)", "(x−y).sum(axis:0)+np.mean(M,axis:1)"),
        ("x[(x > 0) & ~m | n][..., None]", "x[((x>0)∧(¬m))∨n][…,None]"),
        ('a and b and norm(M, "fro") > 0', "a∧b∧‖M‖_<F>>0"),
        ("min(x for x in interval(1, inf))", "min_<x∈[1,∞)_<ℝ>>x"),
        ("M.shape = (3,)", "M.shape=(3,)"),
        ("hessian(lambda pi: pi + 1, f(*v))", "∇²(pi↦pi+1)(f(∗v))"),
        ("(lambda x, y: x)(1, 2)", "((x,y)↦x)(1,2)"),
        ("minimizer(x^2 for x in Real)", "argmin_<x∈ℝ>x^<2>"),
        ("root(x - 1 for x in Real) = 1", "(thex∈ℝsuchthatx−1=0)=1"),
        ("A * B @ C", "(A⋅B)@C"),
        ("factorial(n + 1) / factorial(n)^2", "frac<(n+1)!;(n!)^<2>>"),
        ("(a < b) = (c != d)", "(a<b)=(c≠d)"),
        ("not a = b and c or d", "(¬(a=b)∧c)∨d"),
        ("a implies b implies c", "a⟹(b⟹c)"),
        ("(1 if c else 2) + 3", "({1&ifc;2&otherwise)+3"),
        ("x ≈ 2.50 and y ≈ -0.0948...", "x≈2.50∧y≈−0.0948…"),
        ("x ≈ 1.20e3", "x≈1.20×10^<3>"),
        ("1e3^2", "(1×10^<3>)^<2>"),
        ("x ~= a + b +/- 1e-3", "x≈(a+b)±0.001"),
        ("sum(i + 1 for i in 1..n) * 2", "(∑_<i=1>^<n>(i+1))⋅2"),
        ("-sum(x for x in S if x > 0) * 2", "(−∑_<x∈S;x>0>x)⋅2"),
        ("all(x > 0 for x in Real if x > 1 or b) and c", "(∀x∈ℝwith(x>1∨b):x>0)∧c"),
        ("any(x > 0 for x in [0, 1] for y in interval(0, 1))", "∃x∈list[0,1],∃y∈[0,1]_<ℝ>:x>0"),
        ("E(x for x in P if x > 0)", "𝔼_<x∼P>[x∣x>0]"),
        ("Pr(x = 1 for x in P if x > 0 for x in Q)", "Pr_<x∼P;x>0;x∼Q>[x=1]"),
        ("integral(x + y for x in interval(0, 1) for y in interval(0, x))", "∫_<0>^<1>∫_<0>^<x>(x+y)dydx"),
        ("norm(v, inf) + log(x, base=2) + log(x, 2)", "‖v‖_<∞>+log(x,base:2)+log_<2>(x)"),
        ("[[1, 2], [3, 4]][0, 1:]", "[1&2;3&4][0,1:]"),
        ('row.mass = "<b>"', "row.mass=“<b>”"),
        ("law({x: 1/2 for x in S})", "law({x↦frac<1;2>∣x∈S})"),
    ],
)
def test_parentheses_and_numerals_preserve_meaning(expression, expected):
    assert typeset(expression) == expected


@pytest.mark.parametrize(
    ("expression", "let", "expected"),
    [
        ("sqrt(pi)", "", "√<π>"),
        ("sqrt(pi)", "sqrt(x) = x; pi = 3", "sqrt(pi)"),
        ("sum(x for x in S)", "sum(v) = 0", "sum((x∣x∈S))"),
        ("all(x > 0 for x in Real)", "Real = [1]", "∀x∈Real:x>0"),
        ("[pi for pi in [pi]] = [pi]", "", "[pi∣pi∈[π]]=[π]"),
        ("integral(x for x in interval(0, 1))", "interval(a, b) = 0", "integral((x∣x∈interval(0,1)))"),
        ("f(x = 1) + f(y = 1)", "f(y) = 1; x = 1", "f(x=1)+f(y:1)"),
    ],
)
def test_shadowed_builtin_is_typeset_as_identifier(expression, let, expected):
    assert typeset(expression, let) == expected


def test_parameter_shadows_builtin():
    (definition,) = parse_definitions(Text.from_string("f(abs, pi) = abs(pi)", "let"))
    assert flatten_mathml(Typesetter(Module()).typeset_definition(definition)) == "f(abs,pi)≔abs(pi)"


def test_every_case_and_the_prelude_are_typeset():
    cases = Path(__file__).parents[1] / "cases"
    modules = [load_prelude()]
    for entry in load_statements([cases / kind for kind in ("finite", "real", "forall")], {}):
        compiled = compile_statement(entry.resolved)
        modules.append(compiled.program.module)
        assert all(
            flatten_mathml(Typesetter(modules[-1]).typeset_expression(claim.syntax)) for _, claim in compiled.claims
        )
    assert all(
        flatten_mathml(Typesetter(module).typeset_definition(binding.definition))
        for module in modules
        for binding in module.own.values()
    )


def test_unpacking_and_def_are_typeset():
    module = Module()
    module.add_definitions(parse_definitions(Text.from_string("a, b = 1, 2\ndef f(x):\n pi = -x\n return pi", "let")))
    markups = [flatten_mathml(Typesetter(module).typeset_definition(module.own[name].definition)) for name in "bf"]
    assert markups == ["(a,b)≔(1,2)", "f(x)≔letpi≔−x;inpi"]


def test_entrywise_power_differs_from_matrix_power():
    syntax = parse_expression(Text.from_string("[[2]] ** 2 + [3] ** 2", "claim"))
    Program(Module(), {}).compile_expression(syntax)
    assert flatten_mathml(Typesetter(Module()).typeset_expression(syntax)) == "[[2]]^<∘2>+[3]^<2>"
