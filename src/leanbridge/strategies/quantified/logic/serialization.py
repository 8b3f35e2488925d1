"""The node tables exchanged with Lean. Rows are separated by `;`, and refer to earlier rows by index."""

from collections.abc import Iterator

from leanbridge.numerics.big_numbers import parse_rational
from leanbridge.strategies.quantified.logic.proofs import Fact, Proof
from leanbridge.strategies.quantified.logic.terms import TRUE, Term, iter_subterms, make_nat_literal


def serialize_certificate(proof: Proof) -> str:
    """Return the `certificate` tactic call for `proof`, with one row for each distinct subterm."""
    indices: dict[Term, int] = {}
    rows: list[str] = []

    def intern(term: Term) -> int:
        if term not in indices:
            arguments = [*term.args, make_nat_literal(term.data)] if isinstance(term.data, int) else term.args
            row = " ".join([term.op, *(str(intern(argument)) for argument in arguments)])
            indices[term] = len(rows)
            rows.append(row)
        return indices[term]

    for subterm in iter_subterms([proof]):
        intern(subterm)
    return f'certificate "{";".join(rows)}"'


def parse_table(table: str) -> Iterator[tuple[str, list[str], Term]]:
    """Yield the kind, the remaining head fields and the formula of each `goal`, `law` and `rule` row."""
    nodes: list[Term] = []
    for index, row in enumerate(table.split(";")):
        head, *argument_indices = row.split(" ")
        op, _, payload = head.partition(":")
        args = [nodes[int(argument_index)] for argument_index in argument_indices]
        if op in ("goal", "law", "rule"):
            yield op, payload.split(":"), args[0]
            nodes.append(TRUE)
        else:
            data = (payload, index) if op == "var" else int(parse_rational(payload)) if payload else None
            nodes.append(Term(op, *args, data=data))


def parse_rules(table: str) -> dict[str, Fact]:
    """Parse the answer to `Query.RULES`: the theorems of `Auto.Rule` by name."""
    return {name: Fact(formula, Term(f"Rule.{name}")) for _, (name,), formula in parse_table(table)}
