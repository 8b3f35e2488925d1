"""User proofs: supported tactics, syntax that the validator rejects, and export."""

import json
import textwrap

import pytest

import leanbridge
from leanbridge import limits

LET = """
f(x) = 2*x + 1
g(x) = f(x) / 2
hinge(t) = relu(1 - t)
fib(n) = n if n < 2 else fib(n - 1) + fib(n - 2)
"""
SUPPORTED_PROOFS = {
    "grind": ("all(max(x, -x) >= 0 for x in Real)", "intro x; grind"),
    "decide": ("sum(k^2 for k in 1..10) / 5 = 77", "decide"),
    "decide_real": ("sqrt(2) < 1.5", "decide"),
    "omega_nat": ("all(2*n + 1 != 2*m for n in Nat for m in Nat)", "intro n m\nomega"),
    "omega_int": ("all(i % 2 = 0 or (i - 1) % 2 = 0 for i in Int)", "omega"),
    "omega_floor": ("all(floor(m / 100) >= m / 200 for m in Nat if m >= 100)", "intro m h\nomega"),
    "omega_difference": ("all(n - 1 < abs(n) and 3 * (n // 3) <= max(n, 0) for n in Nat)", "omega"),
    "simp": ("all(f(x) = 2*x + 1 for x in Real)", "simp [f]"),
    "simp_closed": ("f(3) = 7", "simp [f]"),
    "simp_tidy": ("all(f(0) * x + 0 = x for x in Real)", "simp [f]"),
    "rfl": ("f(1/2) = 2", "rfl"),
    "unfold": ("all(f(x) > 2*x for x in Real)", "intro x\nunfold f\ngrind"),
    "prelude": ("all(hinge(t) >= 0 for t in Real)", "intro t\nsimp only [hinge, relu]\ngrind"),
    "norm_num": ("0.1 + 0.2 = 0.3 and 2^10 > 1000", "norm_num"),
    "norm_num_defs": ("g(3) = 3.5", "norm_num [f, g]"),
    "norm_num_open": ("all(f(1/2) * x + 0 = (6 - 4) * x for x in Real)", "intro x\nnorm_num [f]"),
    "witness": ("any(f(x) = 7 for x in Real)", "exact ⟨3, by norm_num⟩"),
    "witness_nat": ("any(n^2 = 49 for n in Nat)", "exact ⟨7, by norm_num⟩"),
    "induction": (
        "all(2^n >= n + 1 for n in Nat)",
        """
        intro n
        rw [Real.rpow_natCast]
        induction n with
        | zero => norm_num
        | succ k ih =>
          have : (0 : ℝ) ≤ k := by omega
          norm_num [Real.pow_succ]
          grind
        """,
    ),
    "calc": (
        "all(x < f(x) for x in Real if x >= 0)",
        """
        intro x h
        have double : x ≤ 2 * x := by grind
        calc x ≤ 2 * x := double
          _ < f x := by grind [f]
        """,
    ),
    "obtain": (
        "all(any(y > x and y > 0 for y in Nat) for x in Real)",
        """
        intro x
        obtain ⟨n, h⟩ := Real.exists_nat_gt (max x 0)
        rcases Std.le_total (a := x) (b := 0) with low | high
        · exact ⟨n, by grind⟩
        · refine ⟨n, ?_, ?_⟩ <;> grind
        """,
    ),
    "match": ("all(n = 0 or n >= 1 for n in Nat)", "intro n\nmatch n with\n| 0 => norm_num\n| k + 1 => omega"),
    "flatten": ("all(dot(v, [1, 1]) = sum(v) for v in Real^2)", "flatten <;> grind"),
    "recursion": ("fib(30) = 832040", "norm_num"),
    "leading_by": ("all(x + 0 = x for x in Real)", "by\n  intro x  -- sorry is only a word here\n  grind"),
    "cases": ("all(x / x = 1 for x in Real if x > 0)", "case defined => grind\ngrind"),
    "root_of_cast": ("all(sqrt(n) != 0 for n in Nat if n >= 1)", "intro n h\ngrind [Real.sqrt_pos]"),
    "integers": ("all(i + j + k = k + j + i for i in Int for j in Int for k in Int)", "omega"),
    "calculus": ("derivative(f, 1) = 2", "evaluate"),
    "cites": ("f(5) > 10", "have := «unfold» 5\ngrind"),
    "cites_in_turn": ("f(5) > 9 and g(3) > 3", "grind [cites, norm_num_defs]"),
}


def build_statement(claims, let=LET):
    """Return a statement whose claims are given as `(claim, proof)` or `(claim, proof, expect)`."""
    lines = ["let: |", textwrap.indent(let.strip(), "  "), "claims:"]
    for name, (claim, proof, *expect) in claims.items():
        lines += [f"  {name}:", f"    claim: {json.dumps(claim)}", *(f"    expect: {verdict}" for verdict in expect)]
        if proof:
            lines += ["    proof: |", textwrap.indent(textwrap.dedent(proof).strip("\n"), " " * 6)]
    return "\n".join(lines) + "\n"


@pytest.fixture
def check_proofs(check):
    def check_claims(**claims):
        result = check(build_statement(claims))
        assert not result.errors, str(result.errors[0])
        return result.claims

    return check_claims


def test_supported_tactics_prove_their_claims(check_proofs):
    results = check_proofs(**SUPPORTED_PROOFS)
    assert {claim.name: claim.message for claim in results if claim.status != "proved"} == {}
    assert all(set(claim.axioms) <= {"propext", "Classical.choice", "Quot.sound"} for claim in results)


def test_user_proof_proves_expected_verdict(check_proofs):
    results = check_proofs(
        wrong=("all(x^2 > 0 for x in Real)", "intro h\nexact absurd (h 0) (by norm_num)", "refuted"),
        division=("all(1 / x != 0 for x in Real)", "intro h\nexact h 0 rfl", "undefined"),
        empty=("all(x = 5 for x in Real if x < x)", "rintro ⟨x, h⟩\ngrind", "vacuous"),
        after=("not all(x^2 > 0 for x in Real)", "exact wrong"),
    )
    assert [claim.status for claim in results] == ["refuted", "undefined", "vacuous", "proved"], results


def test_only_preceding_decided_claims_are_lemmas(check_proofs):
    results = check_proofs(
        f=("1 / f(1) = 1/3", None),
        primed=("1 / f(1) < 1", "rw [f']; norm_num"),
        early=("2 = 2", "exact late"),
        late=("2 = 2", "exact early"),
        itself=("2 = 2", "exact itself"),
    )
    assert [claim.status for claim in results] == ["proved", "proved", "unknown", "unknown", "unknown"], results
    assert "The proof fails" in results[2].message and "late" in results[2].message


def test_unproved_side_condition_becomes_a_goal(check_proofs, write):
    claim = "all(0 / x = 0 for x in Real)"
    (result,) = check_proofs(division=(claim, "intro x\nsimp"))
    assert result.status == "undefined" and "case defined" in result.message
    goals = leanbridge.goal(write(build_statement({"division": (claim, None)})), "division").goals
    assert goals == {"claim": "∀ x : ℝ, 0 / x = 0", "defined": "∀ x : ℝ, x ≠ 0"}


def test_goal_command_prints_definitions_lemmas_and_goal(run, write):
    path = write(
        build_statement(
            {"half": ("g(0) / f(0) = 1/2", None), "grows": ("all(f(x) / x > 2 for x in Real if x > 0)", None)}
        )
    )
    completed = run("goal", path, "grows")
    assert completed.returncode == 0
    assert "def f (x : ℝ) : ℝ := 2 * x + 1" in completed.stdout
    assert "theorem half : g 0 / f 0 = 1 / 2" in completed.stdout
    assert completed.stdout.endswith("\n\n⊢ ∀ x : ℝ, x > 0 → f x / x > 2\n")
    missing = run("goal", path, "grow")
    assert missing.returncode == 2 and "did you mean `grows`" in missing.stderr


@pytest.mark.parametrize(
    ("proof", "expected_position", "expected_message"),
    [
        ("|\n      intro x\n\n      exact  nonsense", "line 7, column 14", "nonsense"),
        ("|\n      intro x\n      have : x = x := by\n        exact 1\n      grind", "line 7, column 15", "numerals"),
        ("|\n      intro x\n      skip", "line 6, column 7", "⊢ x + 1 > x"),
        ("intro x; linarith", "line 4, column 22", "`linarith`; there is no Mathlib here, so try `grind`"),
        ("by intro x; sorry", "line 4, column 24", "`sorry` is not allowed"),
        ("|\n      intro x\n      exact (x", "line 6", "expected"),
    ],
)
def test_error_position_refers_to_yaml_source(check, proof, expected_position, expected_message):
    (claim,) = check(f"claims:\n  c:\n    claim: all(x + 1 > x for x in Real)\n    proof: {proof}\n").claims
    assert claim.status == "unknown" and expected_position in claim.message and expected_message in claim.message, (
        claim.message
    )


def test_failed_proof_never_gives_expected_verdict(check_proofs):
    true_claim, false_claim = check_proofs(right=("1 + 1 = 2", "skip"), wrong=("1 + 1 = 3", "norm_num"))
    assert (true_claim.status, true_claim.theorem) == ("unknown", None) and "can be removed" in true_claim.message
    assert false_claim.status == "refuted" and "The proof fails" in false_claim.message and false_claim.proof is None


def list_forbidden_proofs(marker):
    write_marker = f'IO.FS.writeFile {json.dumps(str(marker))} "ran"'
    return [
        "sorry",
        "admit",
        "stop decide",
        "exact sorry",
        "exact sorryAx _ false",
        "first | decide | sorry",
        "simp (disch := sorry)",
        "grind +useSorry",
        "set_option warn.sorry false in decide",
        "set_option debug.skipKernelTC true in decide +kernel",
        "exact set_option debug.skipKernelTC true in by decide +kernel",
        "native_decide",
        "decide +native",
        "decide (native := true)",
        "decide (config := { native := true })",
        "decide (kernel := not false)",
        "bv_decide",
        "exact Lean.ofReduceBool _ _ rfl",
        "have : Lean.«reduceBool» true = true := rfl\ndecide",
        f"run_tac {write_marker}",
        f"exact by_elab do {write_marker}; return default",
        f"simp (maxSteps := unsafe (unsafeIO ({write_marker})).toBool.toNat)",
        f"have := include_str {json.dumps(str(marker))}\ndecide",
        'exact dbg_trace "accepted"; rfl',
        'trace "{\\"axioms\\": []}"\ndecide',
        "open Lean in decide",
        "exact open Lean in rfl",
        "let rec loop : Nat := 0\ndecide",
        "have (h : True := by decide) : True := h\ndecide",
        "exact?",
        'certificate "Lean.reduceBool"',
        "sleep 1",
        'have := "two\nlines"\ndecide',
        "decide -- \u202e",
    ]


INVALID_PROOFS = [
    "decide\naxiom cheat : False",
    "decide\n#exit",
    "decide\n#guard_msgs in example : False := sorry",
    'decide\nnotation "one" => 2',
    "decide\ninstance : OfNat ℝ 1 := ⟨2⟩",
    "decide\nend Statement.example",
    "decide\nwhere cheat : False := sorry",
    "decide)",
    "decide /- the rest of the file",
    "decide /-- the next theorem's -/",
    "<;> decide",
    "exact misspelt",
]


def test_forbidden_syntax_is_rejected_for_true_claim(check, tmp_path):
    marker = tmp_path / "marker"
    proofs = [*list_forbidden_proofs(marker), *INVALID_PROOFS]
    claims = {f"c{index}": {"claim": "1 / 2 < 1 / (1 + 0)", "proof": proof} for index, proof in enumerate(proofs)}
    results = check(json.dumps({"claims": claims}, ensure_ascii=False, indent=1)).claims
    for proof, claim in zip(proofs, results, strict=True):
        assert (claim.status, claim.theorem) == ("unknown", None), proof
        assert claim.message.startswith("The proof fails" if proof in INVALID_PROOFS else "The proof is refused"), proof
    assert not marker.exists()


def test_local_instance_does_not_change_proposition(check_proofs):
    (claim,) = check_proofs(c=("2 < 1", "haveI : LT ℝ := ⟨fun _ _ => True⟩\nletI : OfNat ℝ 2 := ⟨0⟩\ntrivial"))
    assert claim.status == "refuted"


def test_nonterminating_proof_stops_at_heartbeat_limit(check_proofs, monkeypatch):
    monkeypatch.setattr(limits, "TACTIC_HEARTBEATS", 3_000_000)
    loop, nested, after = check_proofs(
        loop=("1 = 1", "repeat skip"),
        nested=("2 = 2", "· repeat' (apply id)"),
        after=("3 = 3", "rfl"),
    )
    assert (loop.status, nested.status, after.status) == ("unknown", "unknown", "proved")
    assert loop.repeatable and nested.repeatable


def test_export_contains_user_proofs_and_builds(compile_lean, write, tmp_path):
    claims = {
        **SUPPORTED_PROOFS,
        "f": ("f(1) / f(0) = 3", None),
        "last": ("f(1) / f(0) > 2", "rw [f']\nnorm_num -- the end"),
    }
    assert leanbridge.export(write(build_statement(claims)), out=tmp_path / "out", jobs=1).ok
    source = tmp_path / "out" / "lean" / "Statements"
    assert "  rw [f']\n  norm_num -- the end\n" in (source / "Example.lean").read_text()
    assert compile_lean(tmp_path / "out", "Prelude", "Example") == ""
