"""Facts with lazily built proof terms, and the inference rules of `Auto.Logic`."""

from collections.abc import Callable, Sequence

from leanbridge.strategies.quantified.logic.terms import FALSE, Term, make_eq, substitute

Proof = Term
type Refuter = Callable[[Fact], Proof | None]


class Fact:
    """A formula with a proof. The proof term is built only if a refutation uses it."""

    __slots__ = ("_proof", "formula")

    def __init__(self, formula: Term, proof: Proof | Callable[[], Proof]) -> None:
        self.formula, self._proof = formula, proof

    @property
    def proof(self) -> Proof:
        """The proof term, built on first access."""
        if not isinstance(self._proof, Term):
            self._proof = self._proof()
        return self._proof

    def apply_lemma(self, lemma: str, formula: Term, *arguments: Term) -> Fact:
        """Derive `formula` by applying `Logic.<lemma>` to `arguments` and this fact."""
        return Fact(formula, lambda: Term(f"Logic.{lemma}", *arguments, self.proof))

    def split_conjunction(self) -> tuple[Fact, Fact]:
        """Return the two conjuncts as facts."""
        left, right = self.formula.args
        return self.apply_lemma("left", left, left, right), self.apply_lemma("right", right, left, right)

    def instantiate(self, *values: Term) -> Fact:
        """Instantiate the leading universal quantifiers with `values`."""
        body, substitution = self.formula, {}
        for value in values:
            substitution[body.args[0]], body = value, body.args[1]
        return Fact(substitute(body, substitution), lambda: Term("apply", self.proof, *values)) if values else self

    def apply(self, premise: Fact) -> Fact:
        """Apply an implication or a negation to `premise` (modus ponens)."""
        conclusion = FALSE if self.formula.op == "Not" else self.formula.args[1]
        return Fact(conclusion, lambda: Term("apply", self.proof, premise.proof))


def make_assumption(formula: Term) -> Fact:
    """Return `formula` as a hypothesis, which `discharge_assumption` binds."""
    return Fact(formula, Term("var", formula))


def discharge_assumption(formula: Term, proof: Proof) -> Proof:
    """Abstract `proof` over the hypothesis `formula` (implication introduction)."""
    return Term("fun", make_assumption(formula).proof, proof)


def prove_by_evaluation(formula: Term) -> Fact:
    """Return a closed `formula` with a proof by kernel evaluation."""
    return Fact(formula, Term("decide", formula))


def prove_by_contradiction(formula: Term, build_refutation: Callable[[], Proof]) -> Fact:
    """Prove `formula` from a refutation that assumes its negation."""
    return Fact(formula, lambda: Term("Logic.not_not", formula, discharge_assumption(~formula, build_refutation())))


def _conjoin_pair(first: Fact, second: Fact) -> Fact:
    """Return the conjunction of two facts."""
    conjuncts = first.formula, second.formula
    return Fact(Term("And", *conjuncts), lambda: Term("Logic.and_intro", *conjuncts, first.proof, second.proof))


def conjoin_facts(facts: Sequence[Fact]) -> Fact:
    """Return the conjunction of one or more `facts`, nested as in `make_conjunction`."""
    return facts[0] if len(facts) == 1 else _conjoin_pair(facts[0], conjoin_facts(facts[1:]))


def make_excluded_middle(formula: Term) -> Fact:
    """Return the fact `formula ∨ ¬formula`."""
    return Fact(Term("Or", formula, ~formula), Term("Logic.excluded_middle", formula))


def eliminate_disjunction(disjunction: Fact, first: Proof, second: Proof) -> Proof:
    """Combine a refutation of each disjunct into a refutation of `disjunction`."""
    left, right = disjunction.formula.args
    return Term(
        "Logic.cases",
        left,
        right,
        disjunction.proof,
        discharge_assumption(left, first),
        discharge_assumption(right, second),
    )


def refute_cases(disjunction: Fact, refute: Refuter, refute_second: Refuter | None = None) -> Proof | None:
    """Refute both disjuncts. A refutation that does not use its disjunct is returned at once (backjumping)."""
    proofs = []
    for disjunct, refuter in zip(
        map(make_assumption, disjunction.formula.args), (refute, refute_second or refute), strict=True
    ):
        proof = refuter(disjunct)
        if proof is None or disjunct.proof not in proof.free_variables:
            return proof
        proofs.append(proof)
    return eliminate_disjunction(disjunction, *proofs)


def make_lambda(bound: Term, body: Term) -> Term:
    """Return `fun bound => body`."""
    return Term("fun", bound, body)


def eliminate_exists(existential: Fact, witness: Term, proof: Proof) -> Proof:
    """Discharge the hypothesis of `proof` that `witness` satisfies the body of `existential`."""
    bound, body = existential.formula.args
    instance = substitute(body, {bound: witness})
    if witness not in proof.free_variables and make_assumption(instance).proof not in proof.free_variables:
        return proof
    return Term(
        "Logic.obtain",
        make_lambda(bound, body),
        existential.proof,
        make_lambda(witness, discharge_assumption(instance, proof)),
    )


def introduce_exists(bound: Term, body: Term, value: Term, instance: Fact) -> Fact:
    """Prove `∃ bound, body` from its `instance` at `value`."""
    return instance.apply_lemma("witness", Term("exists", bound, body), make_lambda(bound, body), value)


HOLE = Term("var", data=("hole", 0))


def rewrite_fact(context: Term, equation: Fact, fact: Fact) -> Fact:
    """Rewrite `fact` with `equation`, left to right, at the position of `HOLE` in `context`."""
    left, right = equation.formula.args
    return Fact(
        substitute(context, {HOLE: right}),
        lambda: Term("Logic.transport", make_lambda(HOLE, context), left, right, equation.proof, fact.proof),
    )


def prove_congruence(first: Term, second: Term) -> Fact:
    """Prove that equal arguments imply `first = second`, or `first → second` for predicates."""
    is_predicate = first.op == "holds"
    fact = make_assumption(first) if is_predicate else Fact(make_eq(first, first), Term("Logic.eq_refl", first))
    premises = [first] if is_predicate else []
    for index, (old, new) in enumerate(zip(first.args, second.args, strict=True)):
        if old is not new:
            context = first.with_args([*second.args[:index], HOLE, *first.args[index + 1 :]])
            fact = rewrite_fact(
                context if is_predicate else make_eq(first, context), make_assumption(make_eq(old, new)), fact
            )
            premises.append(make_eq(old, new))
    for premise in premises:
        fact = _introduce_implication(premise, fact)
    return fact


def _introduce_implication(premise: Term, fact: Fact) -> Fact:
    return Fact(Term("implies", premise, fact.formula), lambda: discharge_assumption(premise, fact.proof))
