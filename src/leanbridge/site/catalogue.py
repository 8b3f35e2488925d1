"""The site's data model: statements, their results and reviews, topics, and the dependency graph."""

import hashlib
import os
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from leanbridge.errors import SourceError
from leanbridge.library.resolver import Library
from leanbridge.records.record import Json
from leanbridge.results import ClaimResult, Report, StatementResult
from leanbridge.runner.checker import Checker
from leanbridge.runner.loading import CheckedStatement, PathLike, load_file, load_statements
from leanbridge.runner.recording import read_reviews
from leanbridge.source_text import Text
from leanbridge.sources.model import Location, Statement, Step
from leanbridge.toolchain.install import Toolchain

MAX_LISTED_DEPENDENCIES = 5
_PLAIN_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,79}")


@dataclass(eq=False)
class Entry:
    """One statement of the site."""

    checked: CheckedStatement
    statement: Statement  # empty if the file cannot be parsed
    page_path: str  # relative to the site's root
    reviews: list[Json] | None  # each reviewer's latest; `None` if the record is unreadable
    depends_on: list[Entry] = field(default_factory=list)
    used_by: list[Entry] = field(default_factory=list)
    # The nearest transitive dependencies with these statuses: at most `MAX_LISTED_DEPENDENCIES` + 1 of each.
    failed_dependencies: list[Entry] = field(default_factory=list)
    unchecked_dependencies: list[Entry] = field(default_factory=list)

    @property
    def result(self) -> StatementResult:
        """The result of checking the statement."""
        return self.checked.result

    @property
    def display_path(self) -> str:
        """The file's path from the library's parent directory, so that it reveals no absolute path."""
        root = os.path.abspath(self.checked.library.root)
        return os.path.relpath(self.result.path, os.path.dirname(root))

    def has_passed_review(self, role: str) -> bool:
        """Return whether there are current reviews in `role`, and all of them are passes."""
        current = [review for review in self.reviews or () if review["role"] == role and not review["stale"]]
        return bool(current) and all(review["verdict"] == "pass" for review in current)


def classify_step(step: Step, claims: dict[str, ClaimResult]) -> str:
    """Return `prose` if `step` names no claim, `covered` if each has its expected verdict, and otherwise `failing`."""
    if not step.claims:
        return "prose"
    all_as_expected = all(name.value in claims and claims[name.value].as_expected for name in step.claims)
    return "covered" if all_as_expected else "failing"


@dataclass(slots=True)
class Totals:
    """Counts of statement statuses, claim verdicts and passed reviews."""

    statements: Counter[str]
    claims: Counter[str]
    judge_pass_count: int
    owner_pass_count: int

    @classmethod
    def from_entries(cls, entries: Sequence[Entry]) -> Totals:
        """Count over `entries`."""
        return cls(
            Counter(entry.result.status for entry in entries),
            Counter(claim.status for entry in entries for claim in entry.result.claims),
            sum(entry.has_passed_review("judge") for entry in entries),
            sum(entry.has_passed_review("owner") for entry in entries),
        )


@dataclass(eq=False)
class Topic:
    """The statements that share a `topic`, in topological order."""

    name: str
    page_path: str
    entries: list[Entry] = field(default_factory=list)

    @property
    def title(self) -> str:
        """The name, formatted as a heading."""
        words = self.name if " " in self.name else self.name.replace("-", " ").replace("_", " ")
        return words[:1].upper() + words[1:]

    @property
    def prerequisites(self) -> list[Entry]:
        """The statements of other topics that these depend on."""
        cited = (dependency for entry in self.entries for dependency in entry.depends_on)
        return list(dict.fromkeys(dependency for dependency in cited if dependency.statement.topic != self.name))


@dataclass(eq=False)
class Catalogue:
    """The selected statements and their transitive dependencies. `report` covers only the selected ones."""

    report: Report
    toolchain: Toolchain
    entries: list[Entry]
    topics: dict[str, Topic] = field(default_factory=dict)

    @cached_property
    def _entries_by_id(self) -> dict[tuple[Library, str], Entry]:
        return {(entry.checked.library, entry.result.id): entry for entry in reversed(self.entries)}

    def find_entry(self, citing: Entry, statement_id: str) -> Entry | None:
        """Resolve `statement_id` in the library of `citing`."""
        return self._entries_by_id.get((citing.checked.library, statement_id))


def build_catalogue(checker: Checker, paths: Sequence[PathLike]) -> Catalogue:
    """Check the statements under `paths` and their dependencies, and link them into a catalogue."""
    selected = load_statements(paths, {})
    loaded = checker.run_loaded(_load_dependencies(selected))
    reviews = read_reviews(loaded, checker.run_loaded)
    used_paths: set[str] = set()
    entries = []
    for checked in loaded:
        page_path = _allocate_page_path("statements", checked.result.id, used_paths)
        entries.append(Entry(checked, _get_statement(checked), page_path, _select_latest_reviews(reviews.get(checked))))
    catalogue = Catalogue(Report([checked.result for checked in selected]), checker.installation.toolchain, entries)
    for entry in entries:
        resolved = (catalogue.find_entry(entry, name) for name in _list_dependency_ids(entry.statement))
        entry.depends_on = [dependency for dependency in resolved if dependency and dependency is not entry]
        for dependency in entry.depends_on:
            dependency.used_by.append(entry)
    _propagate_status(entries, ("failed", "invalid"), lambda entry: entry.failed_dependencies)
    _propagate_status(entries, ("unchecked",), lambda entry: entry.unchecked_dependencies)
    for name in sorted({entry.statement.topic for entry in entries}, key=lambda name: (name.casefold(), name)):
        catalogue.topics[name] = Topic(name, _allocate_page_path("topics", name, used_paths))
    for entry in sort_topologically(entries):
        catalogue.topics[entry.statement.topic].entries.append(entry)
    return catalogue


def _propagate_status(entries: list[Entry], statuses: Sequence[str], get_list: Callable[[Entry], list[Entry]]) -> None:
    """Append each entry with one of `statuses` to the list of each transitive dependent, breadth first.

    The lists are bounded, so each edge is traversed a bounded number of times.
    """
    queue = deque((entry, entry) for entry in entries if entry.result.status in statuses)
    while queue:
        source, current = queue.popleft()
        for dependent in current.used_by:
            sources = get_list(dependent)
            if len(sources) <= MAX_LISTED_DEPENDENCIES and dependent is not source and source not in sources:
                sources.append(source)
                queue.append((source, dependent))


def sort_topologically(entries: Iterable[Entry]) -> list[Entry]:
    """Order `entries` so that dependencies come first. A citation cycle is broken at an arbitrary edge."""
    unvisited = dict.fromkeys(entries)
    ordered: list[Entry] = []
    for start in list(unvisited):
        stack = [(start, iter(start.depends_on))] if unvisited.pop(start, True) is None else []
        while stack:
            if dependency := next((dependency for dependency in stack[-1][1] if dependency in unvisited), None):
                del unvisited[dependency]
                stack.append((dependency, iter(dependency.depends_on)))
            else:
                ordered.append(stack.pop()[0])
    return ordered


def _list_dependency_ids(statement: Statement) -> Iterable[str]:
    cited = [*statement.uses, *(dependency for fact in statement.facts for dependency in fact.uses)]
    return dict.fromkeys(name.value for name in cited)


def _load_dependencies(selected: list[CheckedStatement]) -> list[CheckedStatement]:
    checked = list(selected)
    seen: set[tuple[Library, str]] = {(loaded.library, loaded.result.id) for loaded in checked}
    for loaded in checked:  # a worklist: the loop appends to it
        for name in _list_dependency_ids(_get_statement(loaded)):
            if (loaded.library, name) not in seen and (paths := loaded.library.paths_by_id.get(name)):
                seen.add((loaded.library, name))
                checked.append(load_file(paths[0], loaded.library))
    return checked


def _get_statement(checked: CheckedStatement) -> Statement:
    path = checked.result.path
    statement = checked.resolved.statement if checked.resolved else checked.library.read_statement(path)
    if isinstance(statement, SourceError):
        return Statement(
            Location.from_path(path),
            "",
            Text.from_string(checked.result.id, str(path)),
            Path(os.path.abspath(path)).parent.name,
        )
    return statement


def _allocate_page_path(directory: str, name: str, used_paths: set[str]) -> str:
    """Return an unused path that is safe on any file system and in any URL, and stable across builds."""
    stem = name
    if not _PLAIN_NAME.fullmatch(name):
        digest = hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:8]
        stem = "-".join([*re.findall("[a-z0-9]+", name[:60].lower()), digest])
    page_path, count = f"{directory}/{stem}.html", 1
    while page_path in used_paths:
        count += 1
        page_path = f"{directory}/{stem}.{count}.html"
    used_paths.add(page_path)
    return page_path


def _select_latest_reviews(reviews: list[Json] | None) -> list[Json] | None:
    if reviews is None:
        return None
    # A current review takes priority over a later stale one, which exists after an edit is reverted.
    ranked = sorted(reviews, key=lambda review: not review["stale"])
    return list({(review["role"], review["by"]): review for review in ranked}.values())
