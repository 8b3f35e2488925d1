"""Statement files checked end to end: encodings, YAML styles, and the positions and messages of errors."""

import pytest

CANONICAL = "title: A test\nlet: |\n  f(x) = x + 1\nclaims:\n  a: f(1) = 2\n  b: {claim: f(1) = 3, expect: refuted}\n"


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CANONICAL,
        CANONICAL.replace("\n", "\r\n"),
        CANONICAL.replace("\n", "\r"),
        CANONICAL.replace("\n", "\n\n"),
        CANONICAL.replace("claims", "Claims").replace("refuted", "Refuted"),
        CANONICAL.replace("x + 1", "x\u00a0+\t1;"),
        CANONICAL.replace("|\n  f(x) = x + 1", r'"f(x) = x + u\nu = 1"'),
        "# A title\n---\n" + CANONICAL + "uses:\n...\n",
    ],
)
def test_file_variant_gives_the_canonical_result(check, content):
    result = check(content.encode())
    assert [claim.status for claim in result.claims] == ["proved", "refuted"]
    assert result.status == "verified"


@pytest.mark.parametrize(
    ("line", "fixed_line"),
    [
        ("a: [1, 2] = [1, 2]", "a: '[1, 2] = [1, 2]'"),
        ("a: {1, 2} = {2, 1}", "a: '{1, 2} = {2, 1}'"),
        ("a: law({1: 1}) = uniform([1])", "a: 'law({1: 1}) = uniform([1])'"),
        ("a: {claim: max(1, 2) = 3, expect: refuted}", "a: {claim: 'max(1, 2) = 3', expect: refuted}"),
        ("a: {claim: 1 in [1, 2]}", "a: {claim: '1 in [1, 2]'}"),
        ('a: "x" = "x"', """a: '"x" = "x"'"""),
        ("a: - 1 = -1", "a: '- 1 = -1'"),
        (r'a: {claim: 1 = 1, text: "$\sqrt{2}$"}', r"a: {claim: '1 = 1', text: '$\sqrt{2}$'}"),
    ],
)
def test_yaml_syntax_conflict_is_reported_with_a_working_line(check, line, fixed_line):
    (error,) = check(f"claims:\n  ok: 1 = 1\n  {line}\n  last: 1 = 1\n").errors
    assert (error.position.line, error.message.splitlines()[-1]) == (3, fixed_line)
    assert check(f"claims:\n  {fixed_line}\n").status == "verified"


@pytest.mark.parametrize(
    ("claim", "expected_message"),
    [
        ('1 = "a"', "one type"),
        ("[1] = 1", "one type"),
        ("[1] < [2]", "all("),
        ("{1} = [1]", "one type"),
        ("true + 1 = 2", "truth value"),
        ('len([1, "a"]) = 2', "one type"),
        ("[[1]]^2 = [[1]]", "matrix_power(M, k)"),
        ("max([[1, 2]]) = 2", "flatten"),
        ("1 ≈ 1/3", "±"),
        ("1 = 0.9...", "right of `≈`"),
        ("2(3) = 6", "2*("),
        ("sqrt = 1", "is a function"),
        ("sqrt(1, 2) = 1", "takes 1 argument"),
        ("var([1], dof=1) = 1", "no parameter `dof`"),
        ("sofmax([1]) = [1]", "did you mean `softmax`?"),
        ("ln(1) = 0", "`log` is the natural logarithm"),
        ("np.fft.fft([4]) = [4]", "`numpy.fft.fft` is not supported"),
        ("sum(k for k in Nat) = 0", "infinite"),
        ("E(x for x in [1, 2]) = 1", "uniform"),
        ("law(x for x in uniform(0, 1)) = 1", "`E`, `Var` and `Pr` only"),
        ("len([1,000]) = 1", "starts with a zero"),
        ("(1 + 2 = 3", "never closed"),
        ("3! = 6", "factorial"),
        ("1 +", "the line ends"),
        ("_det([[1]], 1) = 1", "unknown name"),
        ("1e999999999 > 0", "limit"),
        ("(" * 50_000 + "1" + ")" * 50_000, "limit"),
    ],
    ids=lambda value: value[:30],
)
def test_invalid_claim_is_reported_on_its_line(check, claim, expected_message):
    (error,) = check(f"claims:\n  ok: 1 = 1\n  wrong: |\n    {claim}\n").errors
    assert error.position.line == 4
    assert expected_message in error.message


@pytest.mark.parametrize(
    ("content", "line", "expected_message"),
    [
        ("let: |\n  f(x) = g(x)\n  g(x) = f(x)\n", 2, "f -> g -> f"),
        ("let: |\n  t(f, x) = f(x)\n  g(x) = t(g, x)\n  y = g(1)\n", 2, "circular"),
        ("let: |\n  f(v) = f(v[1:])\n  y = f([1])\n", 2, "natural number"),
        ("let: |\n  a = 1\n\n  unused(x) = (x +\n    y)\n", 5, "unknown name `y`"),
        ("let: |\n  unused = 1 + true\n", 2, "truth value"),
        ("inputs: {n: 1}\nlet: |\n  n = 2\n", 3, "already defined on line 1"),
        ("let: |\n  in = 2\n", 2, "keyword"),
        ("inputs: {a b: 1}\n", 1, "cannot be a name"),
        ("kind: exmple\n", 1, "did you mean `example`?"),
        ("claims:\n  a: {claim: 1 = 1, expect: unknown}\n", 2, "not a value of `expect`"),
        ("claims:\n  a:\n", 2, "empty"),
        ("claims:\n\ta: 1 = 1\n", 2, "tabs"),
        ("```yaml\nclaims:\n  a: 1 = 1\n```\n", 1, "code fence"),
        ("title:\u00a0A test\nclaims:\n  a: 1 = 1\n", 1, "no-break space"),
        ("claims:\n  a: 1 = 1\n  b:\u00a02 = 2\n", 3, "no-break space"),
        ("text: |\n  Note:\u00a0fine here\n\nclaims:\n\ta: 1 = 1\n", 5, "tabs"),
        ("claims: [1 = 1]\n", 1, "mapping"),
        ("claims: {a: 1 = 1}\n---\nclaims: {a: 1 = 2}\n", 2, "single document"),
        ("title: a\ntext: \x07\n", 2, "control character"),
        (b"title: a\ntext: caf\xe9\n", 2, "UTF-8"),
        ("text: " + "[" * 50_000, 1, "nesting"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_invalid_file_is_reported_on_its_line(check, content, line, expected_message):
    result = check(content)
    assert result.status == "invalid"
    assert result.errors[0].position.line == line
    assert expected_message in result.errors[0].message


def test_folded_scalar_keeps_its_lines(check):
    folded = "let: >\n  a = 1 # one\n  pi = 3\nclaims:\n  a: >\n    pi = 3 # so far\n    and a = 2\n"
    assert "`a = 2` is false" in check(folded).claims[0].message
    assert check("let:\n  a = 1\n  b = 2\nclaims:\n  c: a +\n    b = 3\n").status == "verified"
    assert "comment" in check("claims:\n  a: '1 = 1 # so far\n    and 1 = 2'\n").errors[0].message


def test_error_position_has_column_and_width(check):
    (error,) = check("claims:\n  a: '1 + 1 =\n    2 + oops'\n").errors
    assert (error.position.line, error.position.column, error.position.width) == (3, 9, 4)


def test_statement_status_follows_claims_and_kind(check):
    assert check("").status == check("title: Only words\n").status == "unchecked"
    assert check("kind: false-statement\nclaims: {a: 1 = 2}").status == "verified"
    assert check("kind: false-statement\nclaims: {a: 1 = 1}").status == "failed"


def test_inputs_are_values_in_the_notation(check):
    content = "inputs:\n  v: [1, 0.10]\n  s: {1, 2}\n  n: 2\nclaims:\n  a: sum(v) + len(s) + n = 5.1\n"
    assert check(content).status == "verified"
    assert check(content, inputs={"n": "1/2"}).status == "failed"
    assert check(content, inputs={"n": "1) + (1"}).status == "invalid"


def test_long_expression_is_checked(check_claims):
    (result,) = check_claims(" + ".join(["1"] * 3000) + " = 3000")
    assert result.status == "proved"
