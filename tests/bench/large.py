"""Single claims that take a large computation."""

from fractions import Fraction
from math import comb
from operator import mul
from random import Random

from cases import Case, make_case


def make_long_sum() -> Case:
    """A sum of 100,000 fractions."""
    notation = "sum(1 / (k * (k + 1)) for k in 1..100000)"
    lean = "((List.range' 1 100000).map fun (k : Nat) => 1 / ((k : Rat) * (k + 1))).sum"
    return make_case([("total", f"{notation} = 100000/100001", f"{lean} = 100000/100001")])


def make_coin_tosses() -> Case:
    """A probability over 2^16 outcomes."""
    probability = Fraction(sum(comb(16, heads) for heads in range(10, 17)), 2**16)
    notation, lean = (
        "Pr(sum(s) >= 10 for s in iid(bernoulli(1/2), 16))",
        "Pr (iid (uniform [(0 : Rat), 1]) 16) (·.sum ≥ 10)",
    )
    return make_case([("chance", f"{notation} = {probability}", f"{lean} = {probability}")])


def make_network(sizes: tuple[int, int, int], rows: int) -> Case:
    """How many rows a ReLU network classifies correctly. Weights have four decimals, and inputs two."""
    random, (inputs, hidden, classes) = Random(0), sizes

    def generate_matrix(height, width, low=-9999, high=9999):
        return [[random.randint(low, high) for _ in range(width)] for _ in range(height)]

    w1, b1, w2, b2 = (
        generate_matrix(hidden, inputs),
        generate_matrix(1, hidden),
        generate_matrix(classes, hidden),
        generate_matrix(1, classes),
    )
    xs, ys = generate_matrix(rows, inputs, 0, 100), generate_matrix(rows, 1, 0, classes - 1)

    def predict(x):
        units = [max(0, sum(map(mul, row, x, strict=True)) + 100 * b) for row, b in zip(w1, b1[0], strict=True)]
        scores = [sum(map(mul, row, units, strict=True)) + 10**6 * b for row, b in zip(w2, b2[0], strict=True)]
        return scores.index(max(scores))

    correct = sum([predict(x)] == y for x, y in zip(xs, ys, strict=True))
    tables = {"W1": (w1, 4), "B1": (b1, 4), "W2": (w2, 4), "B2": (b2, 4), "X": (xs, 2), "Y": (ys, 0)}
    lines = {
        name: [",".join(f"{cell / 10**decimals:.{decimals}f}" for cell in row) for row in table]
        for name, (table, decimals) in tables.items()
    }
    lean = "".join(f"def {name} : List (List Rat) := [[{'], ['.join(table)}]]\n" for name, table in lines.items())
    lean += "def layer (W B : List (List Rat)) (x : List Rat) := List.zipWith (· + ·) (matVec W x) B[0]!\n"
    lean += "def predict (x : List Rat) : Rat := argmax (layer W2 B2 ((layer W1 B1 x).map relu))"
    claim = (
        "accuracy",
        f"count(predict(x) = y[0] for (x, y) in zip(X, Y)) = {correct}",
        f"((X.zip Y).countP fun (x, y) => predict x = y[0]!) = {correct}",
    )
    header = "data:\n" + "".join(f"  {name}: {name}.csv\n" for name in tables)
    case = make_case([claim], let="predict(x) = argmax(W2 @ relu(W1 @ x + B1[0]) + B2[0])", lean=lean, header=header)
    return Case(case.yaml, case.lean, {f"{name}.csv": "\n".join(table) for name, table in lines.items()})
