"""Five-claim statements like those in `statements/`: eight kinds of worked example, with seeded numbers and sizes."""

from fractions import Fraction
from itertools import product
from random import Random

from cases import Case, make_case
from cases import format_literal as fmt

_HEADER = "title: {}\ntopic: {}\nprovenance: {{statement: ai-generated, proof: ai-generated}}\n"


def generate_library(size: int) -> list[Case]:
    """Generate `size` statements from a fixed seed. About half have a written argument."""
    random, cases = Random(0), []
    for index in range(size):
        kind = _KINDS[index % len(_KINDS)]
        let, lean, claims = kind(random)
        case = make_case(
            claims,
            let=let,
            lean=lean,
            header=_HEADER.format(kind.__doc__.rstrip("."), kind.__name__.removeprefix("make_")),
        )
        cases.append(
            Case(case.yaml + (_format_steps([claim[0] for claim in claims]) if random.randrange(2) else ""), case.lean)
        )
    return cases


def _format_steps(names):
    return (
        f"steps:\n  - id: 1.1\n    by: [given, algebra]\n    text: Evaluate the definitions.\n"
        f"    claims: [{', '.join(names[:2])}]\n"
        f"  - id: 2.1\n    by: [step 1.1]\n    text: The rest follows from these values.\n"
        f"    claims: [{', '.join(names[2:])}]\n"
    )


def _generate_tenths(random, low, high, count):
    return [Fraction(random.randint(low, high), 10) for _ in range(count)]


def _generate_weights(random, count):
    cuts = [0, *sorted(random.sample(range(1, 20), count - 1)), 20]
    return [Fraction(cuts[index + 1] - cuts[index], 20) for index in range(count)]


def _format_law(outcomes, weights):
    return "law({" + ", ".join(f"{fmt(x)}: {fmt(p)}" for x, p in zip(outcomes, weights, strict=True)) + "})"


def _format_lean_law(outcomes, weights):
    return fmt(list(zip(outcomes, weights, strict=True)))


def _dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def _make_equality_claim(name, notation, lean, value):
    return name, f"{notation} = {fmt(value)}", f"{lean} = {fmt(value)}"


def _make_approximate_claim(name, notation, lean, value):
    figure = f"{float(round(value, 3)):.3f}"
    return name, f"{notation} ≈ {figure}", f"({lean} - ({figure})).abs ≤ 0.0005"


def make_margins(random):
    """Empirical margin loss beside the population error."""
    slopes, gamma = _generate_tenths(random, -20, 20, 2), _generate_tenths(random, 1, 9, 1)[0]
    points = random.sample([(x, y) for x in (1, 2, 3) for y in (0, 1)], random.randint(2, 3))
    weights, n = _generate_weights(random, len(points)), random.randint(1, 2)
    margin = [(slopes[y] - slopes[1 - y]) * x for x, y in points]
    error = sum(p for (_, y), p in zip(points, weights, strict=True) if slopes.index(max(slopes)) != y)
    clear = sum(p for m, p in zip(margin, weights, strict=True) if m > gamma)
    let = f"""
        A = {fmt([[a] for a in slopes])}
        scores(x) = A @ [x]
        P = {_format_law(points, weights)}
        margin(x, y) = scores(x)[y] - scores(x)[1 - y]
        margin_loss(S) = count(margin(x, y) <= {fmt(gamma)} for (x, y) in S) / len(S)
        error = Pr(argmax(scores(x)) != y for (x, y) in P)"""
    lean = f"""
        def A : List (List Rat) := {fmt([[a] for a in slopes])}
        def scores (x : Rat) := matVec A [x]
        def P : Law (Rat × Nat) := {_format_lean_law(points, weights)}
        def margin (x : Rat) (y : Nat) := (scores x)[y]! - (scores x)[1 - y]!
        def marginLoss (S : List (Rat × Nat)) : Rat := (S.countP fun (x, y) => margin x y ≤ {fmt(gamma)}) / S.length
        def error := Pr P fun (x, y) => argmax (scores x) != y"""
    x, y = points[0]
    claims = [
        _make_equality_claim("scores", f"scores({x})", f"scores {x}", [a * x for a in slopes]),
        _make_equality_claim("first_margin", f"margin({x}, {y})", f"margin {x} {y}", margin[0]),
        _make_equality_claim("population_error", "error", "error", error),
        _make_equality_claim(
            "zero_loss",
            f"Pr(margin_loss(S) = 0 for S in iid(P, {n}))",
            f"Pr (iid P {n}) (marginLoss · == 0)",
            clear**n,
        ),
        ("bound_has_room", f"8/{n} > error", f"8/{n} > error"),
    ]
    return let, lean, claims


def make_compression(random):
    """Agreement on a sample does not fix the risk."""
    a, b, weights = random.randint(2, 30), random.randint(1, 9), _generate_weights(random, 2)
    let = f"""
        P = {_format_law([(0, 0), (1, 1)], weights)}
        f(x) = [{a}*relu(1 - x), {b}*relu(x)]
        g(x) = [{a}, 0]
        risk(s) = Pr(argmax(s(x)) != y for (x, y) in P)
        gap(x) = norm(f(x) - g(x), inf)"""
    lean = f"""
        def P : Law (Rat × Nat) := {_format_lean_law([(0, 0), (1, 1)], weights)}
        def f (x : Rat) := [{a} * relu (1 - x), {b} * relu x]
        def g (_ : Rat) : List Rat := [{a}, 0]
        def risk (s : Rat → List Rat) := Pr P fun (x, y) => argmax (s x) != y
        def gap (x : Rat) := maximum (List.zipWith (fun a b => (a - b).abs) (f x) (g x))"""
    claims = [
        ("agree", f"f(0) = g(0) = [{a}, 0]", f"f 0 = g 0 ∧ g 0 = [{a}, 0]"),
        _make_equality_claim("scores_at_1", "f(1)", "f 1", [0, b]),
        ("risks", f"risk(f) = 0 and risk(g) = {fmt(weights[1])}", f"risk f = 0 ∧ risk g = {fmt(weights[1])}"),
        _make_equality_claim("other_sample", "gap(1)", "gap 1", max(a, b)),
        ("almost_sure", "Pr(gap(x) <= 1/10 for (x, y) in P) = 1", "Pr P (gap ·.1 ≤ 1/10) ≠ 1", "refuted"),
    ]
    return let, lean, claims


def make_bayes(random):
    """A positive test for a rare condition."""
    prior, tpr, fpr = (Fraction(random.randint(*bounds), 100) for bounds in ((1, 20), (70, 99), (1, 15)))
    positive = prior * tpr + (1 - prior) * fpr
    let = f"""
        condition = bernoulli({fmt(prior)})
        test(d) = bernoulli({fmt(tpr)} if d = 1 else {fmt(fpr)})
        joint = law((d, t) for d in condition for t in test(d))
        positive = Pr(t = 1 for (d, t) in joint)
        posterior = Pr(d = 1 for (d, t) in joint if t = 1)"""
    lean = f"""
        def condition : Law Nat := [(0, 1 - {fmt(prior)}), (1, {fmt(prior)})]
        def test (d : Nat) : Law Nat := let p : Rat := if d = 1 then {fmt(tpr)} else {fmt(fpr)}; [(0, 1 - p), (1, p)]
        def joint := condition.bind fun d => (test d).map fun (t, p) => ((d, t), p)
        def positive := Pr joint (·.2 == 1)
        def posterior := Pr joint (· == (1, 1)) / positive"""
    claims = [
        _make_equality_claim("positive", "positive", "positive", positive),
        _make_equality_claim(
            "missed", "Pr(d = 1 and t = 0 for (d, t) in joint)", "Pr joint (· == (1, 0))", prior * (1 - tpr)
        ),
        _make_equality_claim("posterior", "posterior", "posterior", prior * tpr / positive),
        _make_approximate_claim("printed", "posterior", "posterior", prior * tpr / positive),
        ("evidence_helps", f"{fmt(prior)} < posterior < 1", f"{fmt(prior)} < posterior ∧ posterior < 1"),
    ]
    return let, lean, claims


def make_regression(random):
    """A least-squares line through a few points."""
    n = random.randint(3, 5)
    xs, ys = sorted(random.sample(range(10), n)), _generate_tenths(random, 0, 90, n)
    mx, my = Fraction(sum(xs), n), sum(ys) / n
    slope = _dot([x - mx for x in xs], ys) / sum((x - mx) ** 2 for x in xs)
    errors = [y - my - slope * (x - mx) for x, y in zip(xs, ys, strict=True)]
    let = f"""
        xs = {fmt(xs)}
        ys = {fmt(ys)}
        slope = dot(xs - mean(xs), ys) / sum((x - mean(xs))^2 for x in xs)
        fit(x) = mean(ys) + slope * (x - mean(xs))
        residuals = [y - fit(x) for (x, y) in zip(xs, ys)]"""
    lean = f"""
        def xs : List Rat := {fmt(xs)}
        def ys : List Rat := {fmt(ys)}
        def slope := dot (xs.map (· - mean xs)) ys / (xs.map fun x => (x - mean xs)^2).sum
        def fit (x : Rat) := mean ys + slope * (x - mean xs)
        def residuals := List.zipWith (fun x y => y - fit x) xs ys"""
    claims = [
        _make_equality_claim("centre", "mean(ys)", "mean ys", my),
        _make_equality_claim("slope", "slope", "slope", slope),
        _make_approximate_claim("prediction", "fit(10)", "fit 10", my + slope * (10 - mx)),
        _make_equality_claim("balanced", "sum(residuals)", "residuals.sum", 0),
        _make_approximate_claim(
            "squared_error", "dot(residuals, residuals)", "dot residuals residuals", _dot(errors, errors)
        ),
    ]
    return let, lean, claims


def make_chains(random):
    """Two steps of a Markov chain."""
    n = random.randint(2, 3)
    matrix = [list(row) for row in zip(*(_generate_weights(random, n) for _ in range(n)), strict=True)]
    start, reward = _generate_weights(random, n), [random.randint(-5, 9) for _ in range(n)]
    first = [_dot(row, start) for row in matrix]
    second = [_dot(row, first) for row in matrix]
    let = f"""
        T = {fmt(matrix)}
        start = {fmt(start)}
        step(p) = T @ p
        value(p) = dot({fmt(reward)}, p)"""
    lean = f"""
        def T : List (List Rat) := {fmt(matrix)}
        def start : List Rat := {fmt(start)}
        def step (p : List Rat) := matVec T p
        def value (p : List Rat) := dot {fmt(reward)} p"""
    claims = [
        _make_equality_claim("first", "step(start)", "step start", first),
        _make_equality_claim("second", "step(step(start))", "step (step start)", second),
        _make_equality_claim("mass", "sum(step(start))", "(step start).sum", 1),
        _make_equality_claim("likeliest", "argmax(step(start))", "argmax (step start)", first.index(max(first))),
        _make_approximate_claim(
            "reward", "value(step(step(start)))", "value (step (step start))", _dot(reward, second)
        ),
    ]
    return let, lean, claims


def make_metrics(random):
    """Precision and recall of a thresholded score."""
    n, threshold = random.randint(4, 7), _generate_tenths(random, 3, 7, 1)[0]
    data = [(Fraction(9, 10), 1), *((score, random.randrange(2)) for score in _generate_tenths(random, 0, 10, n - 1))]
    counts = {pair: sum((s >= threshold, y) == pair for s, y in data) for pair in product((0, 1), repeat=2)}
    precision, recall = (Fraction(counts[1, 1], counts[1, 1] + counts[other]) for other in ((1, 0), (0, 1)))
    let = f"""
        data = {fmt(data)}
        predict(s) = 1 if s >= {fmt(threshold)} else 0
        cell(p, t) = count(predict(s) = p and y = t for (s, y) in data)
        precision = cell(1, 1) / (cell(1, 1) + cell(1, 0))
        recall = cell(1, 1) / (cell(1, 1) + cell(0, 1))"""
    lean = f"""
        def data : List (Rat × Nat) := {fmt(data)}
        def predict (s : Rat) : Nat := if s ≥ {fmt(threshold)} then 1 else 0
        def cell (p t : Nat) : Rat := (data.countP fun (s, y) => predict s == p && y == t : Nat)
        def precision := cell 1 1 / (cell 1 1 + cell 1 0)
        def recall := cell 1 1 / (cell 1 1 + cell 0 1)"""
    f1 = "2 * precision * recall / (precision + recall)"
    claims = [
        _make_equality_claim("hits", "cell(1, 1)", "cell 1 1", counts[1, 1]),
        _make_equality_claim("precision", "precision", "precision", precision),
        _make_equality_claim("recall", "recall", "recall", recall),
        _make_approximate_claim("f1", f1, f1, 2 * precision * recall / (precision + recall)),
        ("scores_in_range", "all(0 <= s <= 1 for (s, y) in data)", "∀ r ∈ data, 0 ≤ r.1 ∧ r.1 ≤ 1"),
    ]
    return let, lean, claims


def make_hinge(random):
    """The hinge risk of a linear score under label noise."""
    xs, slope = sorted(random.sample(range(1, 8), random.randint(2, 3))), _generate_tenths(random, 1, 15, 1)[0]
    weights = _generate_weights(random, 2)
    risk = sum(p * max(0, 1 - y * slope * x) for x in xs for y, p in zip((-1, 1), weights, strict=True)) / len(xs)
    let = f"""
        X = uniform({fmt(xs)})
        Y = {_format_law((-1, 1), weights)}
        hinge(t) = max(0, 1 - t)
        risk(a) = E(hinge(y * a * x) for x in X for y in Y)
        error(a) = Pr(y * a * x <= 0 for x in X for y in Y)"""
    lean = f"""
        def X : Law Rat := uniform {fmt(xs)}
        def Y : Law Rat := {_format_lean_law((-1, 1), weights)}
        def hinge (t : Rat) := max 0 (1 - t)
        def risk (a : Rat) := E X fun x => E Y fun y => hinge (y * a * x)
        def error (a : Rat) := E X fun x => Pr Y fun y => y * a * x ≤ 0"""
    a = fmt(slope)
    claims = [
        _make_equality_claim("mean_label", "E(y for y in Y)", "E Y id", weights[1] - weights[0]),
        _make_equality_claim("at_zero", "risk(0)", "risk 0", 1),
        _make_equality_claim("risk", f"risk({a})", f"risk {a}", risk),
        _make_equality_claim("error", f"error({a})", f"error {a}", weights[0]),
        ("surrogate", f"error({a}) <= risk({a})", f"error {a} ≤ risk {a}"),
    ]
    return let, lean, claims


def make_descent(random):
    """Gradient descent on one squared error."""
    n = random.randint(2, 3)
    x, start, target = _generate_tenths(random, 1, 15, n), _generate_tenths(random, -9, 9, n), random.randint(5, 9)
    residual = _dot(x, start) - target
    gradient = [2 * residual * entry for entry in x]
    updated = [a - g / 10 for a, g in zip(start, gradient, strict=True)]
    let = f"""
        x = {fmt(x)}
        w0 = {fmt(start)}
        loss(w) = (dot(w, x) - {target})^2
        grad(w) = 2 * (dot(w, x) - {target}) * x
        step(w) = w - 0.1 * grad(w)"""
    lean = f"""
        def x : List Rat := {fmt(x)}
        def w0 : List Rat := {fmt(start)}
        def loss (w : List Rat) := (dot w x - {target})^2
        def grad (w : List Rat) := x.map (2 * (dot w x - {target}) * ·)
        def step (w : List Rat) := List.zipWith (fun a g => a - 0.1 * g) w (grad w)"""
    claims = [
        _make_equality_claim("first_loss", "loss(w0)", "loss w0", residual**2),
        _make_equality_claim("gradient", "grad(w0)", "grad w0", gradient),
        _make_equality_claim("moved", "step(w0)", "step w0", updated),
        _make_approximate_claim("second_loss", "loss(step(w0))", "loss (step w0)", (_dot(updated, x) - target) ** 2),
        ("descends", "loss(step(w0)) < loss(w0)", "loss (step w0) < loss w0"),
    ]
    return let, lean, claims


_KINDS = (
    make_margins,
    make_compression,
    make_bayes,
    make_regression,
    make_chains,
    make_metrics,
    make_hinge,
    make_descent,
)
