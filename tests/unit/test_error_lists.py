"""A file's report lists each error that can be told apart, and none that follows from another."""

import textwrap

import pytest

from leanbridge import SourceError, limits
from leanbridge.compiler.names import is_misspelling
from leanbridge.compiler.statement import compile_statement
from leanbridge.library.resolver import Library
from leanbridge.runner.loading import load_file


@pytest.fixture
def list_errors(write):
    def find_errors(content):
        path = write(content)
        entry = load_file(path, Library(path.parent))
        if entry.resolved is None:
            return entry.result.errors
        with pytest.raises(SourceError) as raised:
            compile_statement(entry.resolved)
        return raised.value.list_errors()

    return find_errors


@pytest.mark.parametrize(
    "content",
    [
        """
        inputs:
          rate: 5 5             # ! expected an operator
        let: |
          a = 2x                # ! 2*x
          f(t) = t $ 1          # ! not LaTeX
          b = a + f(1) + rate
          c = first + 1         # ! unknown name `first`
          d = 1 + "a"           # ! a string
          p = q                 # ! circular
          q = p
          u, v = 1 +            # ! expected a value
          b = 2                 # ! already defined
        claims:
          one: b = c + d + p + u + v
          two: first = second   # ! unknown name `second`
          three: 1 = = 2        # ! expected a value
          four: len(1) = 1      # ! a finite collection
          five: d = 1
          six: t = 1            # ! unknown name `t`
        """,
        """
        titel: A                # ! did you mean `title`
        kind: lema              # ! did you mean `lemma`
        let: |
          a = (1 +              # ! never closed
          b = 2
        claims:
          one: {claim: 1 = 1, expect: maybe}   # ! not a value of `expect`
          two: a = b
          three: absent = 1     # ! unknown name `absent`
        """,
        """
        definitions: a = 1      # ! unknown key
        claims:
          one: a = 1
          two: 1 +              # ! expected a value
        """,
    ],
    ids=["notation", "keys", "misplaced definitions"],
)
def test_each_error_is_listed_once(list_errors, content):
    lines = [line.partition("# ! ") for line in textwrap.dedent(content).strip().splitlines()]
    expected = {number: fragment for number, (_, _, fragment) in enumerate(lines, 1) if fragment}
    errors = list_errors("\n".join(code.rstrip() for code, _, _ in lines))
    assert [error.position.line for error in errors] == list(expected)
    for error in errors:
        assert expected[error.position.line] in error.message


def test_error_count_is_limited(list_errors):
    errors = list_errors("claims:\n" + "".join(f"  c{index}: x{index} = 1\n" for index in range(500)))
    assert len(errors) == limits.MAX_REPORTED_ERRORS


@pytest.mark.parametrize(
    ("word", "name"),
    [("sqtr", "sqrt"), ("gradiant", "gradient"), ("factoral", "factorial"), ("isPrime", "is_prime"), ("summ", "sum")],
)
def test_slip_is_a_misspelling(word, name):
    assert is_misspelling(word, name)


@pytest.mark.parametrize(
    ("word", "name"),
    [
        *[("normal_ppf", "normal_cdf"), ("normal_pdf", "normal_cdf"), ("svd", "std"), ("hessian", "median")],
        *[("sinh", "sin"), ("acos", "cos"), ("tri", "tril"), ("log1p", "log10"), ("cot", "cos"), ("log20", "log2")],
        *[("exp1", "expm1"), ("long", "log"), ("short", "sort"), ("mood", "mod")],
    ],
)
def test_other_function_is_no_misspelling(word, name):
    assert not is_misspelling(word, name)
