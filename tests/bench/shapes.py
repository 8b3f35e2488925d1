"""Other shapes of statement: recursion, sets, linear systems, real values and infinite domains."""

import math
from fractions import Fraction
from random import Random
from statistics import NormalDist

import numpy as np
from cases import Case, make_case
from cases import format_literal as fmt

TRIVIAL = make_case([("sum", "1 + 1 = 2")])


def generate_cases(shape, count: int) -> list[Case]:
    """Generate `count` statements with `shape`, from a fixed seed."""
    random = Random(0)
    return [shape(random) for _ in range(count)]


def make_recursion(random):
    """A second-order recurrence and a discounted return."""
    a, b, n = random.randint(1, 5), random.randint(1, 5), random.randint(10, 16)
    rate, terms = Fraction(random.randint(5, 9), 10), [0, 1]
    while len(terms) <= n:
        terms.append(a * terms[-1] + b * terms[-2])
    value = sum(rate**k * (n - k) for k in range(n))
    let = f"""
        f(n) = n if n < 2 else {a} * f(n - 1) + {b} * f(n - 2)
        value(n) = 0 if n = 0 else n + {fmt(rate)} * value(n - 1)"""
    lean = f"""
        def f : Nat → Rat | 0 => 0 | 1 => 1 | n + 2 => {a} * f (n + 1) + {b} * f n
        def value : Nat → Rat | 0 => 0 | n + 1 => (n + 1 : Nat) + {fmt(rate)} * value n"""
    claims = [
        ("term", f"f({n}) = {terms[n]}", f"f {n} = {terms[n]}"),
        ("total", f"sum(f(k) for k in range(8)) = {sum(terms[:8])}", f"((List.range 8).map f).sum = {sum(terms[:8])}"),
        ("grows", "all(f(k) <= f(k + 1) for k in range(8))", "∀ k < 8, f k ≤ f (k + 1)"),
        ("value", f"value({n}) = {value}", f"value {n} = {value}"),
    ]
    return make_case(claims, let=let, lean=lean)


def make_sets(random):
    """The overlap of two sets, and their sums."""
    first, second = (random.sample(range(20), 6) for _ in range(2))
    common, sums = sorted({*first} & {*second}), {x + y for x in first for y in second}
    jaccard = Fraction(len(common), len({*first, *second}))
    let = f"""
        A = {{{fmt(first)[1:-1]}}}
        B = {{{fmt(second)[1:-1]}}}
        common = {{x for x in A if x in B}}
        union = {{x for S in [A, B] for x in S}}
        sums = {{x + y for x in A for y in B}}"""
    lean = f"""
        def A : List Rat := {first}
        def B : List Rat := {second}
        def common := A.filter (· ∈ B)
        def union := (A ++ B).eraseDups
        def sums := (A.flatMap fun x => B.map (x + ·)).eraseDups"""
    claims = [
        ("common", f"sum(common) = {sum(common)}", f"common.sum = {sum(common)}"),
        ("jaccard", f"len(common) / len(union) = {jaccard}", f"(common.length / union.length : Rat) = {jaccard}"),
        ("sums", f"len(sums) = {len(sums)}", f"sums.length = {len(sums)}"),
        ("subset", "all(x in union for x in A)", "∀ x ∈ A, x ∈ union"),
    ]
    return make_case(claims, let=let, lean=lean)


_ELIMINATION = """
def pivotOn (M : List (List Rat)) (k : Nat) : List (List Rat) :=
  let i := k + (M.drop k).findIdx (·[k]! != 0)
  let row := M[i]!.map (· / M[i]![k]!)
  ((M.set i M[k]!).map fun r => List.zipWith (· - r[k]! * ·) r row).set k row
def solveAll (M B : List (List Rat)) :=
  ((List.range M.length).foldl pivotOn (List.zipWith (· ++ ·) M B)).map (·.drop M.length)
def solve (M : List (List Rat)) (b : List Rat) := (solveAll M (b.map ([·]))).flatten
def inv (M : List (List Rat)) := solveAll M (M.mapIdx fun i r => r.mapIdx fun j _ => if i = j then 1 else 0)
"""


def make_systems(random):
    """`solve` and `inv` on a 4 by 4 matrix."""
    matrix = [[random.randint(-3, 3) + 13 * (i == j) for j in range(4)] for i in range(4)]
    x = [random.randint(-9, 9) for _ in range(4)]
    b = [sum(entry * unknown for entry, unknown in zip(row, x, strict=True)) for row in matrix]
    claims = [
        ("solution", f"solve(A, b) = {x}", f"solve A b = {x}"),
        ("inverse", f"inv(A) @ b = {x}", f"matVec (inv A) b = {x}"),
    ]
    lean = f"{_ELIMINATION}def A : List (List Rat) := {matrix}\ndef b : List Rat := {b}"
    return make_case(claims, let=f"A = {matrix}\nb = {b}", lean=lean)


def make_reals(random):
    """A softmax with its log loss and entropy."""
    scores = [random.randint(-20, 20) / 10 for _ in range(3)]
    p = [math.exp(score) / sum(map(math.exp, scores)) for score in scores]
    claims = [
        ("first", f"p[0] ≈ {p[0]:.4f}"),
        ("loss", f"-log(p[1]) ≈ {-math.log(p[1]):.4f}"),
        ("entropy", f"entropy(p) ≈ {-sum(x * math.log(x) for x in p):.4f}"),
        ("length", f"norm(scores) ≈ {math.hypot(*scores):.4f}"),
        ("total", "sum(p) = 1"),
    ]
    return make_case(claims, let=f"scores = {scores}\np = softmax(scores)")


def make_quantified(random):
    """Facts over all numbers that `grind` proves unaided."""
    a, b = random.randint(2, 9), random.randint(1, 9)
    square = f"(x + {a})^2 = x^2 + {2 * a}*x + {a * a}"
    hinges = f"max 0 ({b} - z) + max 0 ({b} + z)"
    claims = [
        ("square", f"all({square} for x in Real)", f"∀ x : Rat, {square}"),
        ("hinge", f"all(relu({b} - z) + relu({b} + z) >= {2 * b} for z in Real)", f"∀ z : Rat, {hinges} ≥ {2 * b}"),
        ("linear", f"all({a}*x + {b} > {b} for x in Real if x > 0)", f"∀ x : Rat, x > 0 → {a}*x + {b} > {b}"),
    ]
    return make_case(claims, proof="grind")


def make_softmax() -> Case:
    """One entry of a softmax of 1,000 different scores."""
    random = Random(0)
    scores = [score / 1000 for score in random.sample(range(-3000, 3000), 1000)]
    first = math.exp(scores[0]) / math.fsum(map(math.exp, scores))
    return make_case([("first", f"softmax(scores)[0] ≈ {first:.10f}")], let=f"scores = {scores}")


def make_mixture_step() -> Case:
    """A typical array statement: one EM step of a normal mixture."""
    let = """
        x = np.array([-3, -2.5, -1, 0, 2, 4, 5])
        variances = np.array([1, 0.2, 3])
        joint = np.exp(-(x[:, None] - [-4, 0, 8])**2 / (2 * variances)) / np.sqrt(2 * np.pi * variances) / 3
        R = joint / joint.sum(axis=1, keepdims=True)
    """
    claims = [
        ("counts", "R.sum(axis=0) ≈ [2.057, 2.009, 2.934]"),
        ("means", "R.T @ x / R.sum(axis=0) ≈ [-2.701, -0.403, 3.704]"),
        ("likelihood", "np.log(joint.sum(axis=1)).sum() ≈ -28.33"),
    ]
    return make_case(claims, let=let)


def make_attention() -> Case:
    """Every output of an attention layer on 32 tokens of width 16."""
    random = np.random.default_rng(0)
    X = random.normal(size=(32, 16)).round(2)
    Wq, Wk, Wv = (random.normal(size=(3, 16, 16)) / 4).round(2)
    weights = np.exp((X @ Wq) @ (X @ Wk).T / 4)
    output = weights / weights.sum(axis=1, keepdims=True) @ (X @ Wv)
    figures = ", ".join(f"[{', '.join(f'{entry:.4f}' for entry in row)}]" for row in output)
    let = "".join(f"{name} = {array.tolist()}\n" for name, array in {"X": X, "Wq": Wq, "Wk": Wk, "Wv": Wv}.items())
    let += "output = softmax((X @ Wq) @ (X @ Wk).T / sqrt(16), axis=-1) @ (X @ Wv)"
    return make_case([("values", f"output ≈ [{figures}]")], let=let)


def make_roots() -> Case:
    """A sum of 10,000 square roots."""
    return make_case([("total", f"sum(sqrt(k) for k in 1..10000) ≈ {math.fsum(map(math.sqrt, range(10001))):.4f}")])


def make_normal() -> Case:
    """A normal probability to 12 digits."""
    return make_case([("probability", f"normal_cdf(1.96) ≈ {NormalDist().cdf(1.96):.12f}")])
