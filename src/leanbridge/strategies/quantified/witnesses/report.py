"""Evaluate and format a claim at the witnesses that a search found, with the author's variable names."""

import itertools
from collections.abc import Mapping

from leanbridge import ir
from leanbridge.ir import Node
from leanbridge.ir.types import NUMBER, VECTOR, make_list_type
from leanbridge.kernel.names import to_lean_name
from leanbridge.numerics.evaluator import Evaluator
from leanbridge.numerics.proposal import Proposal, propose_verdict
from leanbridge.numerics.values import format_number
from leanbridge.strategies.quantified.logic.terms import Term

type Witnesses = Mapping[str, Term]  # closed terms, by Lean variable name
FINITE_QUANTIFIERS = {"forall": "all", "exists": "any"}
_INFIX_OPERATORS = {"add": ("+", 1), "sub": ("-", 1), "mul": ("*", 2), "div": ("/", 2), "pow": ("^", 4)}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def format_term(term: Term, min_precedence: int = 0) -> str:
    """Return a closed `term` in the statement notation."""
    op, args = term.op, term.args
    if op == "about":
        return f"about {term.data}"
    if op in _INFIX_OPERATORS:
        symbol, precedence = _INFIX_OPERATORS[op]
        space = " " if precedence == 1 else ""
        left = format_term(args[0], precedence + 1 if op == "pow" else precedence)
        right = format_term(args[1], precedence + 1)
        text = f"{left}{space}{symbol}{space}{right}"
    elif op in ("neg", "npow"):
        text, precedence = (
            (f"-{format_term(args[0], 2)}", 2) if op == "neg" else (f"{format_term(args[0], 5)}^{term.data}", 4)
        )
    elif op == "number":
        return format_number(term.data)
    else:
        return f"{op}({', '.join(map(format_term, args))})" if args else op
    return text if precedence >= min_precedence else f"({text})"


def _to_node(term: Term) -> Node:
    if term.op == "number":
        return ir.make_number(term.data)
    args = list(map(_to_node, term.args))
    return (
        Node("div", NUMBER, [ir.make_number(1), *args]) if term.op == "inv" else Node(term.op, NUMBER, args, term.data)
    )


def _get_witness_node(variable: Node, witnesses: Witnesses) -> Node | None:
    name = to_lean_name(variable.data)
    if variable.type is not VECTOR:
        return _to_node(witnesses[name]) if name in witnesses else None
    names = itertools.takewhile(
        witnesses.__contains__, (name + str(n).translate(_SUBSCRIPTS) for n in itertools.count())
    )
    entries = [_to_node(witnesses[entry]) for entry in names]
    return Node("list", VECTOR, entries) if entries else None


def evaluate_at_witnesses(claim: Node, witnesses: Witnesses, evaluator: Evaluator | None = None) -> Proposal:
    """Evaluate `claim` with each infinite domain restricted to its variable's witness, or empty if it has none."""

    def restrict_domain(node: Node) -> Node | None:
        if node.op not in FINITE_QUANTIFIERS:
            return None
        function = node.args[0]
        bound, body = function.args
        entries = Node("list", make_list_type(bound.type), list(filter(None, [_get_witness_node(bound, witnesses)])))
        inner = ir.make_lambda(bound, ir.rewrite_nodes(body, restrict_domain), function.data or {"": bound})
        return Node(FINITE_QUANTIFIERS[node.op], node.type, (entries, inner), None, node.source)

    try:
        proposal = propose_verdict(evaluator or Evaluator(), ir.rewrite_nodes(claim, restrict_domain))
    except KeyError:  # the witness contains an operator that the evaluator lacks
        return Proposal("unknown")
    point = {name: text for name, text in proposal.counterexample.items() if name}
    for name, text in point.items():
        if text.startswith("about") and (exact := witnesses.get(to_lean_name(name))):
            point[name] = format_term(exact)
    proposal.counterexample = point
    return proposal
