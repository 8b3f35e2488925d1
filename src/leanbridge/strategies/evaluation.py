"""Decide a claim that has no infinite quantifier: the evaluator proposes a verdict, and the kernel confirms it."""

from dataclasses import replace

from leanbridge import ir, limits
from leanbridge.ir import Claim
from leanbridge.ir.nodes import UNSUPPORTED
from leanbridge.kernel.driver import Conclusion, ProofAttempt, Strategy
from leanbridge.kernel.names import quote_name, to_lean_name
from leanbridge.kernel.protocol import STAGES_SCRIPT, Cause, Rejected
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.numerics.proposal import Proposal, propose_verdict
from leanbridge.results import Verdict
lazy from leanbridge.strategies.calculus import hints

# The script to retry with, by the script and the cause of its failure. Stages can lose precision that one
# declaration keeps.
_FALLBACK_SCRIPTS: dict[tuple[str | None, Cause], str | None] = {
    (None, Cause.BUDGET): STAGES_SCRIPT,
    (STAGES_SCRIPT, Cause.KERNEL): None,
}
_DEFAULT_MESSAGES = {
    Verdict.PROVED: "",
    Verdict.REFUTED: "the claim is false",
    Verdict.UNDEFINED: "a part of the claim has no value",
    Verdict.VACUOUS: "no point meets its premises, so it says nothing",
}
_SIZE_ADVICE = "Make it smaller, or split it into several claims."


def prove_by_evaluation(name: str, claim: Claim, evaluator: Evaluator) -> Strategy:
    """Attempt the verdict that `evaluator` proposes. For derivatives and integrals, `calculus` writes the script."""
    proposal = propose_verdict(evaluator, claim.body, inhabited=claim.inhabited)
    if proposal.verdict == Verdict.UNKNOWN and proposal.message.startswith(UNSUPPORTED):
        return Conclusion(None, f"{proposal.message}.")
    if proposal.verdict == Verdict.UNKNOWN:
        return Conclusion(None, f"A limit was reached: {proposal.message}. {_SIZE_ADVICE}")
    functions = ir.find_reachable_functions(claim.calls)
    estimated_work = proposal.cost + sum(evaluator.constant_costs.get(function, 0) for function in functions)
    if estimated_work > limits.STAGED_HEARTBEATS:
        rejection = Rejected(Cause.BUDGET, "it is past the kernel's work budget")
        return Conclusion(None, _describe_failure(proposal, rejection))
    if "calculus" in claim.features:
        script: str | None = hints.build_script(evaluator, claim, proposal.verdict)
    elif "eigenvalues" in claim.features:  # each stage would repeat the decomposition
        script = None
    else:
        script = STAGES_SCRIPT if estimated_work > limits.MIN_STAGED_COST else None
    del evaluator  # its cached values would otherwise stay in memory while Lean runs

    attempt = ProofAttempt(name, claim, Verdict(proposal.verdict), script)
    response = yield attempt
    if isinstance(response, Rejected) and (script, response.cause) in _FALLBACK_SCRIPTS:
        attempt = replace(attempt, script=_FALLBACK_SCRIPTS[script, response.cause])
        response = yield attempt
    if isinstance(response, Rejected) and proposal.tie_digits and (trace_script := _build_trace_script(claim)):
        trace_response = yield (trace_attempt := replace(attempt, script=trace_script))
        if not isinstance(trace_response, Rejected):
            attempt, response = trace_attempt, trace_response
    if not isinstance(response, Rejected):
        return Conclusion(attempt, proposal.message, proposal.counterexample)
    if response.cause == Cause.KERNEL and attempt.script is None:
        # The evaluator can be wrong, as when it takes two very close numbers to be equal.
        for verdict in _list_possible_verdicts(claim):
            if verdict != attempt.verdict:
                alternative_response = yield (alternative := replace(attempt, verdict=verdict))
                if not isinstance(alternative_response, Rejected):
                    return Conclusion(alternative, _DEFAULT_MESSAGES[verdict])
                if alternative_response.cause == Cause.TIMEOUT:
                    return Conclusion(None, _describe_failure(proposal, alternative_response))
    return Conclusion(None, _describe_failure(proposal, response))


def _build_trace_script(claim: Claim) -> str | None:
    """A script that rewrites each sum of eigenvalues to the trace, which no enclosure shows to be equal."""
    names = [
        ("Prelude." if function.in_prelude else "") + quote_name(to_lean_name(function.name))
        for function in ir.find_reachable_functions(claim.calls)
        if "eigenvalues" in function.features
    ]
    return f"simp only [{', '.join(names)}, LinearAlgebra.sum_eigenvalues]; evaluate" if names else None


def _list_possible_verdicts(claim: Claim) -> list[Verdict]:
    verdicts = [Verdict.PROVED, Verdict.REFUTED]
    if claim.domain is not ir.TRUE:
        verdicts.append(Verdict.UNDEFINED)
    if claim.inhabited:
        verdicts.append(Verdict.VACUOUS)
    return verdicts


def _describe_failure(proposal: Proposal, rejection: Rejected) -> str:
    outcome = {"proved": "true", "refuted": "false"}.get(proposal.verdict, proposal.verdict)
    detail = f": {proposal.message}" if proposal.message else ""
    suggestion = f"Evaluation, which is no proof, suggests that it is {outcome}{detail}."
    if rejection.cause == Cause.TIMEOUT:
        return f"Lean was stopped: {rejection.message}. Raise `--timeout`, or make the claim smaller. {suggestion}"
    if rejection.cause in (Cause.BUDGET, Cause.CRASH):
        return f"A limit was reached: {rejection.message}. {_SIZE_ADVICE} {suggestion}"
    if proposal.tie_digits is not None:
        return (
            f"Two numbers in it agree to {proposal.tie_digits} digits, but no proof was found that they are equal. "
            "State it with `≈ ... ± ...`, or give a `proof`."
        )
    first_line = rejection.message.partition("\n")[0][:200]
    return f"Lean could not decide it ({first_line}). Restate it, or give a `proof`. {suggestion}"
