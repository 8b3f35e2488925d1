"""Decide a claim over an infinite domain: Lean describes the goal, a search proves it, and the kernel checks that."""

from dataclasses import dataclass, field, replace
from functools import partial

from leanbridge import ir, limits
from leanbridge.ir import Claim, Node
from leanbridge.ir.nodes import UNSUPPORTED
from leanbridge.kernel.driver import Conclusion, ProofAttempt, Strategy
from leanbridge.kernel.protocol import Cause, Described, Query, Rejected
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.recursion import retry_if_stack_is_small
from leanbridge.results import Verdict
from leanbridge.strategies.quantified import proof_search
from leanbridge.strategies.quantified.budget import StepBudget
from leanbridge.strategies.quantified.logic.problem import Problem, parse_problem
from leanbridge.strategies.quantified.logic.proofs import Fact, conjoin_facts
from leanbridge.strategies.quantified.logic.serialization import parse_rules, serialize_certificate
from leanbridge.strategies.quantified.logic.terms import Term, get_variable_name, iter_subterms
from leanbridge.strategies.quantified.witnesses import report
from leanbridge.strategies.quantified.witnesses.sampling import sample_witnesses
lazy from leanbridge.strategies.quantified.optimization.rewriting import OptimumRewriter

_ADVICE = "Run `leanbridge goal` to see it in Lean and give a `proof:` block, or split it into smaller claims."
_RULES: dict[str, Fact] = {}  # the same for every statement, so they are queried once


class _InconclusiveSearchError(Exception):
    """The search found no verdict. The message says how far it came."""


def prove_by_search(name: str, claim: Claim) -> Strategy:
    """Search for a verdict and its certificate, and attempt that."""
    try:
        return (yield from _search_and_attempt(name, claim))
    except _InconclusiveSearchError as error:
        return Conclusion(None, f"{error} {_ADVICE}")
    except Exception as error:  # the search is not trusted, so a bug in it affects only this claim
        if isinstance(error, RecursionError):
            retry_if_stack_is_small()
        return Conclusion(None, f"The search failed ({type(error).__name__}: {error}). {_ADVICE}", repeatable=False)


def _search_and_attempt(name: str, claim: Claim) -> Strategy:
    if not _RULES:
        trivial_claim = replace(claim, body=ir.TRUE, domain=ir.TRUE, inhabited=None, calls={})
        _RULES.update(parse_rules((yield from _query_table(name, trivial_claim, Verdict.PROVED, Query.RULES))))
    budget = StepBudget(limits.MAX_SEARCH_STEPS)
    table = yield from _query_table(name, claim, Verdict.PROVED, Query.GOAL)
    search = _VerdictSearch(claim, parse_problem(table, _RULES, budget), budget)
    verdict, conjuncts = search.find_verdict()
    if verdict == Verdict.PROVED or not search.problem.has_symbols:
        fact: Fact | None = conjoin_facts(conjuncts)
    else:  # Lean numbers the symbols of each proposition separately, so the facts do not carry over
        table = yield from _query_table(name, claim, verdict, Query.GOAL)
        hint = search.problem.witness_hint
        search = _VerdictSearch(claim, parse_problem(table, _RULES, budget), budget)
        fact = search.prove_formula(search.problem.goal, hint)
    if not fact:
        raise _InconclusiveSearchError(f"The search suggests that it is {verdict}, but used up its budget.")
    message, counterexample = search.explain_verdict(verdict)
    attempt = ProofAttempt(name, claim, verdict, serialize_certificate(fact.proof))
    if isinstance(response := (yield attempt), Rejected):
        raise _InconclusiveSearchError(f"The search suggests that it is {verdict}, but {_describe_failure(response)}.")
    return Conclusion(attempt, message, counterexample)


def _query_table(name: str, claim: Claim, verdict: Verdict, query: Query) -> Strategy[str]:
    response = yield ProofAttempt(name, claim, verdict, query=query)
    if isinstance(response, Rejected):
        raise _InconclusiveSearchError(f"It could not be unfolded to arithmetic, as {_describe_failure(response)}.")
    assert isinstance(response, Described)
    return response.table


def _find_unsupported_case(claim: Claim) -> str | None:
    """The reason of a `require` node whose failure would not show that the claim has no value."""
    bodies = [claim.body, *(function.body for function in ir.find_reachable_functions(claim.calls))]
    reasons = (node.data for body in bodies for node in ir.walk_nodes(body) if node.op == "require")
    return next((reason for reason in reasons if reason.startswith(UNSUPPORTED)), None)


def _describe_failure(rejection: Rejected) -> str:
    if rejection.cause in (Cause.TIMEOUT, Cause.BUDGET, Cause.CRASH):
        return f"Lean was stopped: {rejection.message}"
    return f"Lean reported an error ({rejection.message.partition('\n')[0][:200]})"


@dataclass(slots=True)
class _VerdictSearch:
    """Decides in order whether the claim is defined, whether its premises are satisfiable, and whether it is true."""

    claim: Claim
    problem: Problem
    budget: StepBudget
    witnesses: dict[str, Term] = field(default_factory=dict)  # of the last proof search
    optima: OptimumRewriter | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if any(term.op == "Program.body" for term in iter_subterms([self.problem.goal])):
            self.optima = OptimumRewriter(self.problem)

    def prove_formula(self, formula: Term, hint: report.Witnesses | None = None) -> Fact | None:
        """Search for a proof of `formula` with half of the remaining steps."""
        problem = self.problem
        problem.witnesses, problem.witness_hint = {}, hint
        step_limit = (self.budget.limit - self.budget.spent) // 2
        prove = self.optima.prove_formula if self.optima else partial(proof_search.prove_formula, problem)
        fact = self.budget.run_with_limit(step_limit, lambda: prove(formula))
        self.witnesses = {
            get_variable_name(variable): term
            for variable, term in reversed(problem.witnesses.items())
            if not term.free_variables
        }
        return fact

    def _decide_formula(self, formula: Term, source: Node, failure_verdict: Verdict) -> Fact | None:
        """Prove `formula` or its negation. At a point where `formula` is false, `source` has `failure_verdict`."""
        fact = self.prove_formula(formula)
        candidate_count = len(self.problem.candidate_points)
        fact = fact or self.prove_formula(~formula)
        if not fact and formula.op == "exists" and self.problem.candidate_points[candidate_count:]:
            fact = self.prove_formula(formula)
        if fact or not self.problem.has_opaque_symbols:
            return fact
        expected, existential, universal = (
            (Verdict.PROVED, formula, ~formula) if formula.op == "exists" else (failure_verdict, ~formula, formula)
        )
        hint = self.budget.run_with_limit(
            limits.MAX_SEARCH_STEPS // 10, lambda: sample_witnesses(source, expected, self.budget)
        )
        return self.prove_formula(existential, hint) if hint else self.prove_formula(universal, {})

    def find_verdict(self) -> tuple[Verdict, list[Fact]]:
        """Return a verdict and the conjuncts of its theorem."""
        claim, remaining_goal = self.claim, self.problem.goal
        definedness: list[Fact] = []
        if claim.domain is not ir.TRUE:
            domain, remaining_goal = remaining_goal.args
            if (fact := self._decide_formula(domain, claim.body, Verdict.UNDEFINED)) is None:
                if self.optima and None in self.optima.solutions:
                    raise _InconclusiveSearchError(
                        "For an optimum or a root in it, no proof was found of the solution, or that there is none."
                    )
                raise _InconclusiveSearchError(
                    "No proof was found that it is defined everywhere, and no point where it is not."
                )
            if fact.formula is not domain:
                return Verdict.UNDEFINED, [fact]
            definedness.append(fact)
        inhabited = None
        if claim.inhabited:
            premises, remaining_goal = remaining_goal.args
            inhabited = self._decide_formula(premises, claim.inhabited, Verdict.REFUTED)
            if inhabited and inhabited.formula is not premises:
                return Verdict.VACUOUS, [*definedness, inhabited]
        if (fact := self._decide_formula(remaining_goal, claim.body, Verdict.REFUTED)) is None:
            raise _InconclusiveSearchError("No proof or counterexample was found within the search's budget.")
        if fact.formula is not remaining_goal:
            return Verdict.REFUTED, [*definedness, fact]
        if claim.inhabited and not inhabited:
            raise _InconclusiveSearchError("It seems to hold, but no point was found that meets its premises.")
        return Verdict.PROVED, [*definedness, *filter(None, [inhabited]), fact]

    def explain_verdict(self, verdict: Verdict) -> tuple[str, dict[str, str]]:
        """Return the message and the counterexample."""
        if verdict == Verdict.VACUOUS:
            return "no point meets its premises, so it says nothing", {}
        point = {name: report.format_term(term) for name, term in self.witnesses.items()}
        assignments = ", ".join(f"{name} = {value}" for name, value in point.items())
        if verdict == Verdict.PROVED:
            return f"a witness is {assignments}" if assignments and self.claim.body.op == "exists" else "", {}
        evaluator = Evaluator()
        if self.optima:
            if verdict == Verdict.UNDEFINED and (reason := self.optima.describe_missing_solution(self.claim)):
                return reason, {}
            evaluator.known_points = self.optima.list_known_points()
        proposal = report.evaluate_at_witnesses(self.claim.body, self.witnesses, evaluator)
        if proposal.verdict == verdict:
            return proposal.message.replace("no entry makes", "no point makes"), proposal.counterexample
        if verdict == Verdict.UNDEFINED and (reason := _find_unsupported_case(self.claim)):
            raise _InconclusiveSearchError(f"At some point it is undefined, or {reason}.")
        location = f" (where {assignments})" if assignments else ""
        if verdict == Verdict.REFUTED:
            return f"the claim is false{location}", point
        return f"a part of the claim has no value{location}", {}
