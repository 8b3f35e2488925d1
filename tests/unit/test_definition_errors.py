"""Definitions that are refused, because they would not mean what they mean in Python."""

import pytest

from leanbridge import SourceError
from leanbridge.compiler.statement import compile_statement
from leanbridge.library.resolver import Library

DICTIONARY = 'd = {"b": 1, "a": 2}\n'


@pytest.mark.parametrize(
    ("let", "fragment"),
    [
        (DICTIONARY + "y = [key for key in d]", "insertion order"),
        (DICTIONARY + "y = [value for value in d.values()][0]", "insertion order"),
        (DICTIONARY + "y = max(d, key=lambda key: d[key])", "insertion order"),
        (DICTIONARY + "sum(v) = v[0]\ny = sum(d.values())", "insertion order"),
        (DICTIONARY + "y = d[1]", "a string is needed"),
        ("def f(x):\n  if x > 0:\n    x = 1\n  return x", "must end in `return`"),
        ("def f(x):\n  if x > 0:\n    if x > 1: return 1\n  else: return 2\n  return 3", "must end in `return`"),
        ("def f(x):\n  y = x\nz = 1", "must end in `return`"),
        ("def f(x):\n  return x\n  y = 1", "the end of the `def`"),
        ("def f(x):\n  for k in x:\n    x = k\n  return x\ny = f(1)", "a loop is not supported"),
        ("def f(x):\n  y = x\n  y += 1\n  return x", "in place"),
        ("def f(x):\n  g = lambda y: x + y\n  x = 2\n  return g(1)\ny = f(1)", "after a `lambda`"),
        ("def f(x):", "an indented block"),
        ("f(n) = 0 if n = 0 else g(n)\ng(n) = f(n)\ny = f(1)", "decreases in every cycle"),
        ("f(n) = g(n - 1)\ng(n) = f(n - 1)", "no base case"),
        ("a, b = 1, 2, 3", "this pattern has 2 parts"),
        ("y = (lambda f: 1)(1) + (lambda x: x)", "is a function"),
        ("f(x) = x\ny = f(1)(2)", "a product needs an operator"),
        ("import numpy as np\nnp = 1", "already defined"),
    ],
)
def test_definition_is_refused(write, let, fragment):
    path = write(("let: |\n" + "".join(f"  {line}\n" for line in let.splitlines())).encode())
    with pytest.raises(SourceError, match=fragment) as raised:
        compile_statement(Library(path.parent).resolve(path))
    assert not raised.value.other_errors
