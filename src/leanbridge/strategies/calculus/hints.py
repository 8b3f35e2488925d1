"""The tactic script for a claim with derivatives or integrals."""

from contextlib import suppress

from leanbridge.ir import Claim, Node
from leanbridge.numerics import calculus
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.numerics.real_functions import REAL_FUNCTIONS
from leanbridge.numerics.tracing import CONSTANT, TracedNumber
from leanbridge.numerics.values import Environment, ResourceLimitError, UndefinedValueError, Value, is_exact
lazy from leanbridge.numerics import quadrature
lazy from leanbridge.strategies.calculus import closed_forms

_MIN_BITS = 12  # also used for a tie, which no enclosure decides, so that Lean fails early
_MARGIN_BITS = 5  # Lean's enclosure errors accumulate over subintervals


class _RecordingEvaluator(Evaluator):
    """An evaluator that records the closed forms of irrational numbers, and the roots and pieces of integrands."""

    def __init__(self) -> None:
        super().__init__()
        self.findings: dict[int, calculus.IntegralHints] = {}  # by precision

    def evaluate_node(self, node: Node, env: Environment) -> Value:
        if node.op == "integral":
            return calculus.evaluate_calculus(
                self, node, env, self.findings.setdefault(self.bits, calculus.IntegralHints())
            )
        if node.op not in (*REAL_FUNCTIONS, "pow", "pi") or not self.bits:
            return super().evaluate_node(node, env)
        arguments = [self.evaluate_node(argument, env) for argument in node.args]
        result = CONSTANT.apply(node.op, *arguments)
        return (
            result
            if is_exact(result) or isinstance(result, TracedNumber)
            else TracedNumber(CONSTANT, node.op, arguments, result)
        )


def build_script(evaluator: Evaluator, claim: Claim, verdict: str) -> str:
    """Return the tactic script that proves `verdict` for `claim`, which `evaluator` has just evaluated."""
    if not evaluator.bits:
        return "evaluate"
    recorder = _RecordingEvaluator()
    with suppress(UndefinedValueError, ResourceLimitError):
        recorder.run_with_precision(lambda: recorder.evaluate_node(claim.body, {}))
    findings = recorder.findings.get(recorder.bits, calculus.IntegralHints())
    is_tie = evaluator.tie_digits is not None
    fields = {
        "cuts": closed_forms.propose_cuts(findings.roots, findings.sample if verdict == "undefined" else None),
        "antiderivatives": closed_forms.propose_antiderivatives(findings.pieces) if is_tie else [],
    }
    hints = [f"{name} := [{', '.join(entries)}]" for name, entries in fields.items() if entries]
    if findings.pieces or findings.roots:
        required_bits = (
            quadrature.choose_accuracy(evaluator.bits)
            - quadrature.ERROR_MARGIN_BITS
            - evaluator.spare_bits
            + _MARGIN_BITS
        )
        hints.append(f"bits := {_MIN_BITS if is_tie else max(required_bits, _MIN_BITS)}")
    tactic = f"evaluate {{ {', '.join(hints)} }}" if hints else "evaluate"
    may_cancel = is_tie and len(findings.pieces) > max(1, len(fields["antiderivatives"]))
    return f"first | (flatten; grind only) | {tactic}" if may_cancel else tactic
