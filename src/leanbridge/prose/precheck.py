"""The precheck: validate the references and formulas in a statement's prose. It needs no Lean and proves nothing."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

from leanbridge.errors import SourceError, suggest_name
from leanbridge.library.resolver import Library
from leanbridge.prose.fragments import Fragment, convert_latex, iter_fragments, list_prose_fields
from leanbridge.prose.quotations import collect_quotations, get_quotation_key
from leanbridge.recursion import run_with_large_stack
from leanbridge.sources.model import Statement
from leanbridge.syntax.parser import parse_expression

_STEP = re.compile(r"step\s+(\S+)|(?:step)?(\d[\w.]*)", re.IGNORECASE)
_LABEL = re.compile(r"(?:(?:fact|assumption)\s+)?([^\W\d]+[-.]?\d[\w.']*)", re.IGNORECASE)


def parse_citation(source_text: str, labels: Collection[str]) -> tuple[str, str]:
    """Return the kind of an entry of `by` (`given`, `fact`, `step` or `technique`), and its label, id or word."""
    word = source_text.strip()
    if word in labels:
        return "fact", word
    if step := _STEP.fullmatch(word):
        return "step", step[1] or step[2]
    if label := _LABEL.fullmatch(word):
        return "fact", label[1]
    return "given" if word.lower() == "given" else "technique", word


def run_precheck(statement: Statement, library: Library, referenced_ids: set[str] | None = None) -> list[SourceError]:
    """Return the problems of a valid statement in source order, and add each id looked up to `referenced_ids`."""
    precheck = _Precheck(statement, library, set() if referenced_ids is None else referenced_ids)
    problems = [*precheck.check_sources(), *precheck.check_facts(), *precheck.check_steps(), *precheck.check_prose()]
    return sorted(problems, key=lambda problem: (problem.position.line, problem.position.column))


class _Precheck:
    def __init__(self, statement: Statement, library: Library, referenced_ids: set[str]) -> None:
        self.statement, self.library, self.referenced_ids = statement, library, referenced_ids
        self.labels = {fact.label.value for fact in statement.facts}
        self.step_ids = {step.id.value for step in statement.steps}

    def check_sources(self) -> Iterator[SourceError]:
        origin = self.statement.provenance
        if "literature-sourced" in (origin.statement, origin.proof) and not self.statement.sources:
            yield (origin.source_text or self.statement.id).make_error(
                "`literature-sourced` needs an entry in `sources`"
            )

    def check_facts(self) -> Iterator[SourceError]:
        for fact in self.statement.facts:
            for used in fact.uses:
                if used.value == self.statement.id.value:
                    yield used.make_error("a fact cannot come from the statement that cites it")
                elif message := self._describe_unresolved_reference("statement", used.value):
                    yield used.make_error(message)

    def check_steps(self) -> Iterator[SourceError]:
        earlier_ids: set[str] = set()
        claims = {claim.name.value for claim in self.statement.claims} if self.step_ids else set()
        for step in self.statement.steps:
            if step.id.value in earlier_ids:
                yield step.id.make_error(f"an earlier step already has the id `{step.id.value}`")
            for cited in step.by:
                kind, name = parse_citation(cited.value, self.labels)
                if message := self._describe_unresolved_reference(kind, name):
                    yield cited.make_error(message)
                elif kind == "step" and name not in earlier_ids:
                    yield cited.make_error(
                        f"step {step.id.value} may cite only earlier steps, and step {name} is not one"
                    )
            for claim in step.claims:
                if claim.value not in claims:
                    yield claim.make_error(f"there is no claim `{claim.value}`{suggest_name(claim.value, claims)}")
            earlier_ids.add(step.id.value)

    def check_prose(self) -> Iterator[SourceError]:
        for text in list_prose_fields(self.statement):
            for fragment in iter_fragments(text.value):
                if message := self._describe_problem(fragment):
                    yield text.make_error(message, fragment.start, fragment.end)

    def _describe_problem(self, fragment: Fragment) -> str | None:
        if fragment.kind == "unclosed":
            return "this formula has no closing `$`, which must follow its last character directly"
        if fragment.kind in ("inline", "display"):
            try:
                convert_latex(fragment.content, fragment.kind == "display")
            except ValueError as error:
                return f"this LaTeX does not parse: {error}"
        elif fragment.kind == "quotation" and get_quotation_key(fragment.content) not in self._quotation_keys:
            suggestion = suggest_name(fragment.content, self._quotation_keys)
            return f"`{fragment.content}` is not a claim, an input, or a value whose figure a claim states{suggestion}"
        return self._describe_unresolved_reference(fragment.kind, fragment.content)

    def _describe_unresolved_reference(self, kind: str, name: str) -> str | None:
        if kind == "fact" and name not in self.labels:
            return f"`facts` declares no `{name}`{suggest_name(name, self.labels)}"
        if kind == "step" and name not in self.step_ids:
            return f"there is no step {name}"
        if kind == "statement":
            self.referenced_ids.add(name)
        if kind == "statement" and name not in self.library.paths_by_id:
            return f"no statement in the library has the id `{name}`{suggest_name(name, self.library.paths_by_id)}"
        return None

    @cached_property
    def _quotation_keys(self) -> list[str]:
        statement = self.statement
        return run_with_large_stack(
            lambda: list(
                collect_quotations(statement, [(claim, parse_expression(claim.claim)) for claim in statement.claims])
            )
        )
