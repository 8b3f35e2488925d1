"""Seeded expressions that NumPy and leanbridge both evaluate, and the claims that NumPy's values imply.

`python tests/numpy_cases.py 200` compares that many seeds of each expression with the Python evaluator.
"""

import itertools
import math
import random
import re
import sys
import warnings
from typing import NamedTuple

import numpy as np
from scipy import special

from leanbridge import SourceError
from leanbridge.compiler.module import Module
from leanbridge.compiler.program import Program
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.numerics.proposal import propose_verdict
from leanbridge.source_text import Text
from leanbridge.syntax.parser import parse_definitions, parse_expression

# `A` and `B` have any rank, `M` and `N` are matrices, `T` has rank 3, `u` and `v` are vectors, `p` is a vector of
# natural numbers, `k` and `j` are small integers, and `n` is a small natural number. `<a|b>` is a random choice.
_AXIS = "<|, axis=0|, axis=1|, axis=-1|, axis=None>"
_AXES = "<|, 0|, axis=1|, axis=-1|, axis=None|, axis=(0, 1)|, axis=(2, 0)><||, keepdims=True>"
_INDEX = "<k|:|:|1:|::-1|None|...|p|[0, -1]|[[0], [1]]|u GT 0|(0, 0)>"
TEMPLATES = [
    *(f"A {operator} B" for operator in ["+", "-", "*", "/", "//", "%", "<", "<=", ">", ">=", "@"]),
    *(f"np.{name}({operands})" for operands in ["A, <B|k>"] for name in """add subtract multiply divide floor_divide
      mod maximum minimum logaddexp hypot equal not_equal less less_equal greater greater_equal logical_and logical_or
      logical_xor isclose allclose array_equal isin dot inner outer kron append""".split()),
    *(f"np.{name}(A)" for name in """abs absolute sign floor ceil trunc sqrt cbrt exp exp2 expm1 log log2 log10 log1p
      sin cos tan tanh sinh cosh arctan deg2rad rad2deg square logical_not array asarray copy zeros_like ones_like
      shape ndim size ravel transpose matrix_transpose squeeze atleast_2d flipud fliplr nonzero
      flatnonzero where radians degrees sinc diagflat""".split()),
    "np.insert(u, k, j)",
    *(f"np.{name}(A{_AXES})" for name in """sum prod mean median min max amin amax argmin argmax var std ptp all any
      count_nonzero average""".split()),
    *(f"A.{name}(<|0|axis=1|axis=-1, keepdims=True>)" for name in
      "sum prod mean min max argmin argmax var std".split()),
    *(f"{name}(A, axis=<0|1|-1|None><|, keepdims=True>)" for name in "sum mean min max argmax var median".split()),
    *(f"np.{name}(A{_AXIS})" for name in "cumsum cumprod sort flip".split()),
    *(f"special.{name}(A{_AXIS})" for name in "softmax log_softmax logsumexp".split()),
    *(f"np.{name}(<(A, B)|[A, A]|(u, M)|[u, v]|M|(u, u, u)>)" for name in "vstack hstack column_stack".split()),
    *(f"np.{name}(<(A, A)|(M, N)|[u, v]|T>{_AXIS})" for name in "concatenate stack".split()),
    *(f"math.{name}(k / <1|2>)" for name in """sqrt exp log log2 log10 sin cos tan tanh atan sinh cosh floor ceil
      trunc fabs log1p expm1 cbrt exp2 radians degrees""".split()),
    *(f"math.{name}(k, j)" for name in "comb perm gcd lcm pow hypot isclose log".split()),
    *(f"np.array(list(itertools.{call}))" for call in [
        "product(u, v)", "product(u, repeat=<1|2|3>)", "product(u, v, repeat=2)", "permutations(u<|, 1|, 2>)",
        "combinations(u, <1|2|3>)", "combinations_with_replacement(u, 2)", "product([0, 1], repeat=len(p))"]),
    *"""
    A ** <2|0|k|p>
    np.power(A, <2|B>)
    np.round(A / 4<|, 1|, decimals=k>)
    u[:, None] - v
    (A - A.sum(axis=-1, keepdims=True)) * B
    np.<gcd|lcm>(p, k)
    (A GT 0) <&|PIPE> <~|>(B LT 1)
    (A <==|!=> B) * 2
    (A == k).<sum|mean|all|any>()
    np.mean(A == B)
    <all|any|sum|mean>(u <==|!=|LT> v)
    (A GT 0).astype(<int|float>)
    A.astype(<int|bool>)
    (M GT 0) @ u
    np.where(A GT 0, <B|k|A>, <B|j|-A>)
    np.where(A == B, 1, 0)
    special.<softmax|logsumexp>(np.where(M GT -1, M, -np.inf)<| + 1>, axis=<0|1>)
    np.max(np.where(A LT 0, -np.inf, A))
    special.<expit|logit>(A / 4)
    special.comb(p, k)
    np.clip(A, <k|None|B>, <j|2>)
    A.clip(<min|max>=k)
    np.isclose(A, B, <rtol|atol>=0.55)
    math.<prod|fsum>(u)
    math.<factorial|isqrt>(k)
    np.<zeros|ones>(<n|k|(n, 2)|[2, n]|A.shape|(n,)><|, dtype=float|, dtype=bool>)
    np.full(<n|(2, n, 1)>, k)
    np.full_like(A, k)
    np.eye(n<|, 2|, k=j|, 3, k|, dtype=int>)
    np.identity(n)
    np.arange(<n|k, j|k, 3, 0.5|3, k, -0.75|2.5>)
    np.linspace(k, j<|, n|, num=4, endpoint=False>)
    np.diag(<u|M><|, k|, k=j>)
    np.<tril|triu>(<M|T|M GT 0><|, k>)
    np.<trace|diagonal>(M<|, k>)
    np.meshgrid(u, v<|, indexing="ij">)
    A.<T|mT|shape|ndim|size|flatten()|ravel()|copy()|tolist()|item()|cumsum()|round(1)>
    T.transpose(<1, 0, 2|(2, 0, 1)|1, 2, 0|>)
    np.<swapaxes|moveaxis>(A, <0|-1>, <1|2|-1>)
    A.reshape(<-1|-1, 1|(2, -1)|n, 2|1, -1, 2|B.shape>)
    np.reshape(A, <-1|(2, -1)|[-1, 3]>)
    np.squeeze(A, axis=<0|1|-1>)
    np.expand_dims(A, <0|1|-1|(0, 2)>)
    np.append(A, B, axis=<0|1>)
    np.<r_|c_>[<u, v|M, N|u, M|k, u>]
    np.block([[M, N], [<N, M|M, M>]])
    np.tile(A, <n|(2, n)|(1, 2, 1)>)
    np.repeat(A, <n|p|k><|, axis=0|, axis=-1>)
    np.roll(A, <k|k, axis=0|k, -1|(k, j), axis=(0, 1)>)
    np.delete(A, <k|p><|, axis=0|, axis=-1>)
    np.pad(A, <n|(1, n)|((1, 0), (0, 2))|k><|, constant_values=j|, "edge"|, mode="reflect"|, "wrap"|, "symmetric">)
    np.argsort(A, <axis=0|axis=-1|axis=None>, kind="stable")
    np.<var|std>(A, ddof=1<|, axis=0>)
    np.average(<A|M>, weights=<u|A|M><|, axis=0|, axis=1>)
    np.quantile(A, <0|0.3|1|[0.25, 0.5]|1.5><|, axis=0|, axis=-1, keepdims=True>)
    np.percentile(A, <40|[25, 75]><|, axis=0>)
    np.diff(A<|, 2|, axis=0|, n=0>)
    np.unique(<A|u><|, return_counts=True|, return_index=True, return_counts=True>)
    np.unique(u, return_inverse=True)
    np.bincount(p<|, weights=u|, minlength=4>)
    np.cov(<u|u, v|M * [[1], [2]]|M * [[1], [2]], u><|, ddof=0|, bias=True>)
    np.cov(M * [1, 2], rowvar=False)
    np.corrcoef(<u, v|M * [[1], [2]]|M * [1, 2], rowvar=False>)
    np.trapezoid(u<|, v|, dx=0.5>)
    np.interp(A, np.cumsum(p + 1), u)
    np.matmul(<T|M|u>, <T|N|v>)
    M.dot(<N|u|T>)
    np.cross(<u|M> * [1, 2, 3], v * [3, 1, 2])
    np.einsum(<"ij,jk->ik"|"ij,kj"|"ij,ij->"|"ii,jk"|"...j,...j->..."|"ba,ca->cab">, M, N)
    np.einsum(<"ii"|"ii->i"|"ij->j"|"ji"|"i...">, M)
    np.einsum(<"bij,j->bi"|"...j,j"|"ijk,k->">, T, u)
    np.<convolve|correlate>(<u|np.tile(u, 2)>, <v|np.tile(v, 2)><|, "full"|, "same"|, mode="valid">)
    np.polyval(u, <k|A>)
    np.polyfit(np.cumsum(p + 1), u, len(u) - <1|1|2>)
    np.linalg.matrix_rank(<M|u>)
    np.linalg.<det|inv>(M @ M.T + np.eye(len(M)))
    np.linalg.matrix_power(M, n)
    np.linalg.solve(M @ M.T + np.eye(len(M)), <u|N>)
    np.<triu|tril>_indices(n<|, k|, k=1, m=3>)
    np.vander(u<|, n|, 3, increasing=True>)
    np.argwhere(A GT 0)
    np.array(np.split(A, <1|2|3><|, axis=-1>))
    np.split(u, [1, n])[<0|1|2>]
    np.take(A, <k|p><|, axis=0|, axis=-1>)
    np.take_along_axis(A, np.argsort(<A|B>, kind="stable"), axis=<0|-1>)
    np.<maximum|minimum>.accumulate(A<|, axis=-1>)
    np.<add|subtract|multiply|maximum>.outer(<u|M>, v)
    np.searchsorted(np.sort(u), <k|A><|, side="right">)
    np.digitize(A, np.sort(u)<|, right=True>)
    np.histogram(A, <4|bins=[-1, 0, 1, 2]|2, range=(0, 2)>)
    special.xlogy(p, u)
    A[A GT 0]
    A[<u|M> <GT|==> 0]
    M[np.where(M GT 0)]
    M[np.arange(len(M)), p]
    T[M GT 0, <0|p|:>]
    M[u GT 0].<sum(axis=0)|mean(axis=0)|T|shape|size>
    """.strip().split("\n    "),
    *(f"{array}[{', '.join([_INDEX] * count)}]" for array, count in ["A1", "M2", "T2", "T3"] for count in [int(count)]),
]  # fmt: skip
_SPELLINGS = {"GT": ">", "LT": "<", "PIPE": "|"}
_BARE_NAMES = {name: getattr(np, name) for name in "sum mean min max argmax var median all any".split()}


class Case(NamedTuple):
    """The definitions, and the expected verdict of each claim. Without a value in NumPy, it may also be refused."""

    let: str
    verdicts: dict[str, str]
    has_empty_array: bool


def format_literal(value):
    value = np.asarray(value).tolist()
    return f"[{', '.join(map(format_literal, value))}]" if isinstance(value, list) else repr(value)


def draw_variables(rng, allow_empty):
    lengths = [rng.choice([1, 2, 2, 3, 3]), rng.choice([1, 2, 3])]
    lengths += [lengths[0]] * 4 + [1]

    def draw_array(rank, values=(-2, -1.5, -1, 0, 0.5, 1, 1, 2, 3.5)):
        shape = [rng.choice(lengths) for _ in range(rank)]
        array = np.reshape([rng.choice(values) for _ in range(math.prod(shape))], shape)
        return array.astype(type(values[1]))

    ranks = {"A": rng.randint(1, 3), "B": rng.randint(1, 3), "M": 2, "N": 2, "T": 3, "u": 1, "v": 1}
    variables = {name: draw_array(rank) for name, rank in ranks.items()}
    numbers = {"k": rng.randint(-2, 3), "j": rng.randint(-2, 3), "n": rng.randint(0 if allow_empty else 1, 3)}
    return variables | {"p": draw_array(1, (0, 1, 1, 2))} | numbers


def draw_case(template, seed, *, allow_empty=False, suffix=""):
    """On odd seeds the arrays pass through a function, which hides their shapes from static inference."""
    rng = random.Random(f"{template} {seed}")
    text = re.sub(r"<((?:->|[^<>|])*(?:\|(?:->|[^<>|])*)+)>", lambda match: rng.choice(match[1].split("|")), template)
    text = re.sub("GT|LT|PIPE", lambda match: _SPELLINGS[match[0]], text)
    pattern = r"""(?<![\w."])([ABMNTuvpkjn])(?![\w=]|[\w,.>-]*"|, [a-z]+->)"""
    variables = {
        name: value for name, value in draw_variables(rng, allow_empty).items() if name in re.findall(pattern, text)
    }
    if allow_empty and rng.random() < 0.5 and (arrays := [name for name in variables if np.ndim(variables[name])]):
        name = rng.choice(arrays)
        emptied = f"{name}[{':, ' * rng.randrange(variables[name].ndim)}:0]"
        text = re.sub(pattern, lambda match: emptied if match[1] == name else match[0], text)
    arguments = {name: format_literal(value) for name, value in variables.items()}
    name = f"result{suffix}"
    if seed % 2:
        let = f"f{suffix}({', '.join(arguments)}) = {text}\n{name} = f{suffix}({', '.join(arguments.values())})"
    else:
        renamed = re.sub(pattern, rf"\1_{suffix}", text)
        let = "".join(f"{each}_{suffix} = {value}\n" for each, value in arguments.items()) + f"{name} = {renamed}"
    try:
        with warnings.catch_warnings(action="ignore"):
            value = eval(
                text, {"np": np, "math": math, "special": special, "itertools": itertools} | _BARE_NAMES | variables
            )
        parts = {f"{name}[{i}]": x for i, x in enumerate(value)} if isinstance(value, tuple) else {name: value}
        if not all(np.isfinite(part).all() for part in parts.values()):
            raise ValueError
    except ValueError, IndexError, TypeError, ZeroDivisionError:
        # An array with no rows has no width, so it fits any other array.
        return Case(let, {} if ":0]" in text else {f"{name} = {name}": "undefined"}, allow_empty)
    verdicts = {}
    for subject, part in parts.items():
        verdicts |= build_claims(subject, np.asarray(part), rng)
    selects_nothing = "u > 0" in text and not (variables["u"] > 0).any()
    is_empty = allow_empty or selects_nothing or any(np.size(part) == 0 for part in parts.values())
    return Case(let, verdicts, is_empty)


def build_claims(subject, value, rng):
    """A claim of the value and the shape, and one in which an entry is slightly wrong."""
    shape = f" and {subject}.ndim = {value.ndim}" if value.size else ""
    if value.size == 0 or value.dtype == bool:
        right = f"{subject} = {format_literal(value)}{shape}"
        return {right: "proved", f"not ({right})": "refuted"}
    wrong = value.astype(float)
    wrong.flat[rng.randrange(value.size)] += 1e-5
    right = f"{subject} ≈ {format_literal(value)} ± 1e-7{shape}"
    return {right: "proved", f"{subject} ≈ {format_literal(wrong)} ± 1e-7": "refuted"}


def evaluate_case(case):
    """The verdict that the Python evaluator proposes for each claim. Raises `SourceError`."""
    module = Module()
    module.add_definitions(parse_definitions(Text.from_string(case.let, "let")))
    program, evaluator = Program(module, {}), Evaluator()
    claims = {
        text: program.compile_claim("c", parse_expression(Text.from_string(text, "claim"))) for text in case.verdicts
    }
    return {text: propose_verdict(evaluator, claim.body).verdict for text, claim in claims.items()}


def find_disagreement(case):
    """A description of how the evaluator disagrees with NumPy, or `None`."""
    try:
        verdicts = evaluate_case(case)
    except SourceError as error:
        is_allowed = (
            "undefined" in case.verdicts.values() or "needs `axis`" in error.message
        ) and "internal" not in error.message
        return None if is_allowed else f"{case.let}\n  refused: {error.message}"
    for text, verdict in verdicts.items():
        if verdict != case.verdicts[text] and not (verdict == "unknown" and case.has_empty_array):
            return f"{case.let}\n  {text[:200]}: {verdict}, expected {case.verdicts[text]}"
    return None


if __name__ == "__main__":
    for each in TEMPLATES:
        cases = (
            draw_case(each, seed, allow_empty=seed % 4 > 1 and "--empty" in sys.argv)
            for seed in range(int(sys.argv[1]))
        )
        if disagreement := next(filter(None, map(find_disagreement, cases)), None):
            print(disagreement, end="\n\n")
