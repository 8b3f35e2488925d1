"""The refusals and the Lean terms of array expressions, without Lean."""

import pytest

from leanbridge import SourceError
from leanbridge.compiler.module import Module
from leanbridge.compiler.program import Program
from leanbridge.exporter.source_printer import print_proposition
from leanbridge.source_text import Text
from leanbridge.syntax.parser import parse_definitions, parse_expression

LET = "v = [1, 2]; M = [v, v]; is_same(a, b) = a == b; keep(mask) = where(mask, v, 0)"


def compile_claim(source):
    module = Module()
    module.add_definitions(parse_definitions(Text.from_string(LET, "let")))
    return Program(module, {}).compile_claim("c", parse_expression(Text.from_string(source, "test")))


def print_claim(source):
    claim = compile_claim(source)
    return print_proposition(claim.body, claim.calls)


@pytest.mark.parametrize(
    ("source", "fragment"),
    [
        ("np.fft.fft(v) = v", "`numpy.fft.fft` is not supported"),
        ("np.sum(M, out=v) = 1", "no parameter `out`"),
        ("np.log(v, 2) = v", "takes 1 argument"),
        ("np.array(v, dtype=np.float32) = v", "`np.float32` is not supported"),
        ('np.quantile(v, 0.5, method="lower") = 1', '`method="lower"` is not supported'),
        ("v.sort() = v", "`np.sort(a)`"),
        ("np.all(x > 1 for x in v)", "takes an array"),
        ("all(0 < v < 3)", "`(a < x) & (x < b)`"),
        ("all(v > 0 & v < 3)", "binds tighter"),
        ("all(v > 0 and v < 3)", "`& | ~`"),
        ("(v > 0) + (v > 1) = v", "is ambiguous"),
        ("np.mean(is_same(v, v)) = 1", "`equal(a, b)`"),
        ("keep(is_same(v, v)) = v", "`equal(a, b)`"),
        ("where(v > 1, v, -inf) = v", "must have one type"),
        ("v.shape + (1,) = (2, 1)", "tuple"),
    ],
)
def test_refusal(source, fragment):
    with pytest.raises(SourceError) as error:
        compile_claim(source)
    assert fragment in error.value.message


def test_equal_static_shapes_need_no_broadcasting():
    assert "broadcast" not in print_claim("M * M.T - v + zeros((2, 2)) = M")
    assert "broadcastSub" in print_claim("v[:, None] - v = M")


def test_axis_operations_are_printed_by_name():
    printed = print_claim("M.T.sum(axis=0) = v")
    assert "sumAxis0" in printed
    assert "transpose" in printed
