"""Decide a claim by its author's `proof:` block.

A verdict's theorem is a conjunction: the claim is defined, some point meets its premises, and the main goal.
Automation is tried on the first two, and the user proof must close the remaining goals. It can cite the claims above
it as lemmas. A worker keeps no theorem between requests, so each cited claim is proved again in the same request.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from leanbridge import ir
from leanbridge.exporter import source_printer
from leanbridge.ir import Claim, Node
from leanbridge.kernel import term_encoder
from leanbridge.kernel.declarations import build_verdict_proposition
from leanbridge.kernel.driver import Conclusion, ProofAttempt, Strategy
from leanbridge.kernel.names import quote_name, to_lean_name
from leanbridge.kernel.protocol import Rejected, Theorem
from leanbridge.results import ClaimResult, Verdict
from leanbridge.source_text import Text
from leanbridge.strategies.automatic import prove_automatically
from leanbridge.strategies.conventions import respect_conventions
from leanbridge.strategies.proof_script import ProofScript

MAIN_GOAL = "claim"
SIDE_CONDITIONS = {"defined": "the claim has a value", "inhabited": "some point meets its premises"}


@dataclass(slots=True, eq=False)
class ClaimEntry:
    """A compiled claim, its latest result and its user proof."""

    claim: Claim
    result: ClaimResult
    proof: Text | None = None

    def get_conjuncts(self, verdict: Verdict) -> dict[str, Node]:
        """Return the conjuncts of the theorem for `verdict`, by goal name."""
        claim = self.claim
        side_conditions = {}
        if verdict != Verdict.UNDEFINED and claim.domain is not ir.TRUE:
            side_conditions["defined"] = claim.domain
        if verdict == Verdict.PROVED and claim.inhabited:
            side_conditions["inhabited"] = claim.inhabited
        if verdict == Verdict.PROVED:
            return {**side_conditions, MAIN_GOAL: claim.body}
        proposition = build_verdict_proposition(claim, verdict)
        return {**side_conditions, MAIN_GOAL: proposition.args[1] if side_conditions else proposition}


@dataclass(frozen=True, slots=True)
class Lemma:
    """A theorem in the statement's namespace, with a generated proof, about the claim of `entry`."""

    name: str
    proposition: Node
    script: str
    entry: ClaimEntry

    def encode_theorem(self) -> Theorem:
        """Return the lemma as a request contains it."""
        return Theorem(self.name, term_encoder.encode_proposition(self.proposition), self.script, is_lemma=True)

    def format_signature(self) -> str:
        """Return `name : proposition` as Lean source."""
        return f"{quote_name(self.name)} : {source_printer.print_proposition(self.proposition, self.entry.claim.calls)}"


@dataclass(slots=True)
class Obligations:
    """The goals that a user proof must close, in order, and the side conditions that automation proved."""

    goals: dict[str, Node]
    discharged: dict[str, Lemma] = field(default_factory=dict)
    repeatable: bool = True


@dataclass
class ProofContext:
    """The claims of one statement. An entry's result must be final before a later entry is proved."""

    entries: Sequence[ClaimEntry]
    _obligations: dict[ClaimEntry, Obligations] = field(default_factory=dict)

    @cached_property
    def _goal_names(self) -> dict[tuple[ClaimEntry, str], str]:
        calls = {function: None for entry in self.entries for function in entry.claim.calls}
        used_names = {
            "true",
            "false",
            *(to_lean_name(function.name) for function in ir.find_reachable_functions(calls)),
        }

        def make_unique(name: str) -> str:
            while name in used_names:
                name += "'"
            used_names.add(name)
            return name

        # Claims whose names are free come first, so that they keep them.
        entries = sorted(self.entries, key=lambda entry: to_lean_name(entry.result.name) in used_names)
        names = {(entry, MAIN_GOAL): make_unique(to_lean_name(entry.result.name)) for entry in entries}
        for entry, goal in product(self.entries, SIDE_CONDITIONS):
            names[entry, goal] = make_unique(f"{entry.result.name}_{goal}")
        return names

    def get_goal_name(self, entry: ClaimEntry, goal: str) -> str:
        """Return the name of a theorem that states one goal of `entry`."""
        return self._goal_names[entry, goal]

    def list_lemmas(self, entry: ClaimEntry) -> list[Lemma]:
        """Return a lemma for each claim above `entry` that has a verdict."""
        preceding = self.entries[: self.entries.index(entry)]
        return [self.build_lemma(other) for other in preceding if other.result.theorem]

    def build_lemma(self, entry: ClaimEntry) -> Lemma:
        """Return the main goal of a claim that has a verdict, without its side conditions."""
        conjuncts = entry.get_conjuncts(entry.result.status)
        script = f"exact Claim.{quote_name(entry.result.name)}{'.2' * (len(conjuncts) - 1)}"
        return Lemma(self.get_goal_name(entry, MAIN_GOAL), conjuncts[MAIN_GOAL], script, entry)

    def get_scope(self, entry: ClaimEntry) -> list[Claim]:
        """Return the claims whose definitions the proof of `entry` can mention."""
        return [*(lemma.entry.claim for lemma in self.list_lemmas(entry)), entry.claim]

    def find_obligations(self, entry: ClaimEntry) -> Strategy[Obligations]:
        """Try automation on the side conditions of `entry`, and return the goals that remain."""
        if entry not in self._obligations:
            conjuncts = entry.get_conjuncts(entry.result.expect)
            obligations = Obligations({MAIN_GOAL: conjuncts.pop(MAIN_GOAL)})
            for goal, proposition in conjuncts.items():
                # A proof with a `case` for a goal keeps that goal, so that it still works when automation improves.
                if not (entry.proof and ProofScript(entry.proof).has_case(goal)):
                    yield from self._discharge(entry, goal, proposition, obligations)
                if goal not in obligations.discharged:
                    obligations.goals[goal] = proposition
            self._obligations[entry] = obligations
        return self._obligations[entry]

    def _discharge(self, entry: ClaimEntry, goal: str, proposition: Node, obligations: Obligations) -> Strategy[None]:
        """Try automation on a side condition as a claim of its own. For `defined`, that is `proposition ∧ True`."""
        name = self.get_goal_name(entry, goal)
        if _is_trivial_existential(proposition):
            obligations.discharged[goal] = Lemma(name, proposition, "(repeat refine ⟨default, ?_⟩); trivial", entry)
            return
        body, domain = (replace(ir.TRUE), proposition) if goal == "defined" else (proposition, ir.TRUE)
        claim = replace(entry.claim, body=body, domain=domain, inhabited=None)
        conclusion = yield from prove_automatically(name, claim)
        obligations.repeatable &= conclusion.repeatable
        if (attempt := conclusion.attempt) and attempt.verdict == Verdict.PROVED:
            proved = build_verdict_proposition(claim, Verdict.PROVED)
            obligations.discharged[goal] = Lemma(name, proved, attempt.script or "decide +kernel", entry)

    def _build_open_command(self, entry: ClaimEntry) -> str:
        calls = {function: None for claim in self.get_scope(entry) for function in claim.calls}
        uses_prelude = any(function.in_prelude for function in ir.find_reachable_functions(calls))
        return "open LeanBridge.Author Prelude in" if uses_prelude else "open LeanBridge.Author in"

    def _build_preamble(self, entry: ClaimEntry, obligations: Obligations) -> str:
        """Return the tactics that split the theorem of `entry` into the goals of its user proof."""
        lines = [self._build_open_command(entry)]
        conjuncts = entry.get_conjuncts(entry.result.expect)
        if len(conjuncts) > 1:
            has_named_goals = len(obligations.goals) > 1
            terms = {goal: f"?{goal}" if has_named_goals else "?_" for goal in conjuncts}
            for goal, lemma in obligations.discharged.items():
                terms[goal] = f"{quote_name(lemma.name)}.1" if goal == "defined" else quote_name(lemma.name)
            lines.append(f"refine ⟨{', '.join(terms.values())}⟩")
            if has_named_goals:
                lines.append("rotate_right")
        return "\n".join(lines)

    def _list_required_lemmas(self, entry: ClaimEntry, proof: ProofScript, obligations: Obligations) -> list[Lemma]:
        cited = [lemma for lemma in self.list_lemmas(entry) if proof.mentions_name(lemma.name)]
        return [*cited, *obligations.discharged.values()]

    def _collect_support(
        self, entry: ClaimEntry, proof: ProofScript, theorems: dict[tuple[bool, str], Theorem]
    ) -> Strategy[list[Theorem]]:
        """Add what `proof` cites to `theorems`, in dependency order and keyed on `is_lemma` and the name."""
        for lemma in self._list_required_lemmas(entry, proof, (yield from self.find_obligations(entry))):
            if (True, lemma.name) in theorems:
                continue
            if (cited := lemma.entry) is not entry:
                result, script, tactics = cited.result, cited.result.proof, None
                if cited.proof and result.as_expected:
                    yield from self._collect_support(cited, ProofScript(cited.proof), theorems)
                    script = self._build_preamble(cited, (yield from self.find_obligations(cited)))
                    tactics = ProofScript(cited.proof).tactics
                proposition = term_encoder.encode_proposition(build_verdict_proposition(cited.claim, result.status))
                theorems[False, result.name] = Theorem(result.name, proposition, script, tactics)
            theorems[True, lemma.name] = lemma.encode_theorem()
        return list(theorems.values())

    def _attempt_proof(
        self, entry: ClaimEntry, proof: ProofScript, claim: Claim, verdict: Verdict, preamble: str
    ) -> Strategy:
        """Run `proof`, in the scope of `entry`, on the theorem that `claim` has `verdict`."""
        if violation := proof.find_violation():
            return Conclusion(None, proof.describe_rejection(violation))
        support = yield from self._collect_support(entry, proof, {})
        scope = self.get_scope(entry)
        attempt = ProofAttempt(entry.result.name, claim, verdict, preamble, proof.tactics, scope, support)
        if isinstance(response := (yield attempt), Rejected):
            return Conclusion(None, proof.describe_rejection(response))
        return Conclusion(attempt)

    def prove_goal(self, entry: ClaimEntry, goal: str, proof: ProofScript) -> Strategy:
        """Run `proof` on one goal of `entry`. The attempt is about that goal only, so it gives no verdict."""
        obligations = yield from self.find_obligations(entry)
        claim = replace(entry.claim, body=obligations.goals[goal], domain=ir.TRUE, inhabited=None)
        return (yield from self._attempt_proof(entry, proof, claim, Verdict.PROVED, self._build_open_command(entry)))

    def prove_by_user_proof(self, entry: ClaimEntry) -> Strategy:
        """Attempt the expected verdict of `entry` with its user proof."""
        assert entry.proof
        proof = ProofScript(entry.proof)
        obligations = yield from self.find_obligations(entry)
        preamble = self._build_preamble(entry, obligations)
        conclusion = yield from self._attempt_proof(entry, proof, entry.claim, entry.result.expect, preamble)
        required = self._list_required_lemmas(entry, proof, obligations)
        lemmas = [[lemma.format_signature(), lemma.script] for lemma in required]
        return replace(conclusion, lemmas=lemmas, repeatable=obligations.repeatable)

    def prove_or_diagnose(self, entry: ClaimEntry) -> Strategy:
        """Try the user proof. If it fails, automation may find another verdict, but never gives the expected one."""
        failure = yield from respect_conventions(entry.claim, self.prove_by_user_proof(entry))
        if failure.attempt:
            return failure
        automatic = yield from prove_automatically(entry.result.name, entry.claim)
        repeatable = failure.repeatable and automatic.repeatable
        if not automatic.attempt:
            return Conclusion(None, failure.message, repeatable=repeatable)
        if automatic.attempt.verdict == entry.result.expect:
            message = f"{failure.message}\nAutomation decides this claim, so its `proof` can be removed."
            return Conclusion(None, message, repeatable=repeatable)
        return replace(automatic, message=f"{automatic.message}\n{failure.message}".lstrip(), repeatable=repeatable)


def _is_trivial_existential(proposition: Node) -> bool:
    if proposition.op == "exists":
        return _is_trivial_existential(proposition.args[0].args[1])
    return proposition is ir.TRUE
