"""Resolve `{{name}}` in prose: to a figure that a claim states, an input, or a whole claim."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from leanbridge.sources.model import Statement, WrittenClaim
from leanbridge.syntax.ast import AstNode

_FIGURE_KINDS = frozenset(["number", "string", "truth", "neg", "pos", "/", "±", "list", "tuple", "set"])


class Quotation(NamedTuple):
    """A `claim`, an `input`, or a `figure` in a claim. `name` is that of the claim or the input."""

    kind: str
    name: str
    figure: AstNode | None = None
    approximate: bool = False


def get_quotation_key(source_text: str) -> str:
    """Return `source_text` without whitespace, which quotations ignore."""
    return "".join(source_text.split())


def collect_quotations(statement: Statement, claims: Iterable[tuple[WrittenClaim, AstNode]]) -> dict[str, Quotation]:
    """Return what the prose of `statement` may quote, by key. A value shadows a claim of the same name."""
    by_key = {get_quotation_key(entry.name.value): Quotation("input", entry.name.value) for entry in statement.inputs}
    for written_claim, syntax in claims:
        if written_claim.expect == "proved":
            for subject, figure, approximate in _iter_figures(syntax):
                quotation = Quotation("figure", written_claim.name.value, figure, approximate)
                by_key.setdefault(get_quotation_key(subject.text), quotation)
    for written_claim in statement.claims:
        key = get_quotation_key(written_claim.name.value)
        by_key.setdefault(key, by_key.setdefault(f"claim:{key}", Quotation("claim", written_claim.name.value)))
    return by_key


def _iter_figures(claim: AstNode) -> Iterator[tuple[AstNode, AstNode, bool]]:
    """Yield each expression that `claim` equates with a literal, that literal, and whether the relation is `≈`."""
    stack = [claim]
    while stack:
        node = stack.pop()
        if node.kind == "and":
            stack += reversed(node.args)
        elif node.kind == "compare":
            equal_operands: list[AstNode] = []
            for left, operator, right in zip(node.args, node.value, node.args[1:], strict=False):
                equal_operands.append(left)
                if operator in ("=", "==", "≈") and _is_figure(right):
                    yield from (
                        (subject, right, operator == "≈") for subject in equal_operands if not _is_figure(subject)
                    )
                if operator not in ("=", "=="):
                    equal_operands = []


def _is_figure(syntax: AstNode) -> bool:
    return syntax.kind in _FIGURE_KINDS and all(map(_is_figure, syntax.args))
