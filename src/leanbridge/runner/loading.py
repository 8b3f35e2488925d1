"""Load the statements of a run, before any of them is checked."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from leanbridge import limits
from leanbridge.errors import SourceError, UsageError, suggest_name
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.library.resolver import Library
from leanbridge.library.selection import SelectedFile, select_statement_files
from leanbridge.results import StatementResult
from leanbridge.sources.model import PartialStatement
from leanbridge.sources.statement_source import StatementSource
lazy from leanbridge.compiler.statement import find_notation_errors
lazy from leanbridge.library.in_memory import InMemoryLibrary
lazy from leanbridge.sources.python_values import convert_inputs

type PathLike = str | os.PathLike[str]


@dataclass(slots=True, eq=False)
class CheckedStatement:
    """One statement of a run. Each stage of the run replaces `result`."""

    result: StatementResult
    resolved: ResolvedStatement | None  # `None` if the file or one of its dependencies cannot be loaded
    library: Library
    referenced_ids: set[str] = field(default_factory=set)  # the ids that the precheck looked up


def load_statements(paths: Sequence[PathLike], inputs: Mapping[str, object]) -> list[CheckedStatement]:
    """Load the statements in `paths`, with `inputs` overridden in those that declare them."""
    overrides = convert_inputs(inputs) if inputs else {}
    files = select_statement_files(paths).files
    declared_names: set[str] = set()
    for path, library in files if inputs else ():
        if not isinstance(statement := library.read_statement(path), SourceError):
            names = [assignment.name.value for assignment in statement.inputs]
            library.set_overrides(path, {name: overrides[name] for name in names if name in inputs})
            declared_names.update(names)
    entries = load_files(files)
    for name in inputs:
        if name not in declared_names and all(entry.resolved for entry in entries):
            raise UsageError(f"no statement here has the input `{name}`{suggest_name(name, declared_names)}")
    return entries


def load_sources(sources: Iterable[StatementSource], library_root: PathLike | None) -> list[CheckedStatement]:
    """Load the statements of `sources`, which may use each other and the statements below `library_root`."""
    if library_root is not None and not os.path.isdir(library_root):
        raise UsageError(f"the library {library_root} is not a directory")
    library = InMemoryLibrary(None if library_root is None else Path(library_root))
    added = [
        (library.add_statement(parsed), parsed.location) for source in sources for parsed in source.read_statements()
    ]
    entries = []
    for key, location in added:
        entry = load_file(key, library)
        entry.result = replace(entry.result, path=Path(location.label))
        entries.append(entry)
    return entries


def load_files(files: Sequence[SelectedFile]) -> list[CheckedStatement]:
    """Load each of `files`."""
    # With every file parsed first, indexing the ids needs no search of their text.
    for path, library in files:
        library.read_statement(path)
    return [load_file(path, library) for path, library in files]


def _list_errors(error: SourceError) -> list[SourceError]:
    """Return the errors of a file that cannot be loaded, with those in the notation that could be read."""
    errors = error.list_errors()
    if isinstance(partial := error.partial_result, PartialStatement):
        errors += find_notation_errors(partial.statement, syntax_only=not partial.has_all_definitions)
    return sorted(errors, key=lambda each: each.position.line)[: limits.MAX_REPORTED_ERRORS]


def load_file(path: Path, library: Library) -> CheckedStatement:
    """Load the statement at `path`."""
    resolved = library.resolve(path)
    if isinstance(resolved, SourceError):
        return CheckedStatement(
            StatementResult(library.get_id(path), path, errors=_list_errors(resolved)), None, library
        )
    return CheckedStatement(StatementResult(resolved.manifest.id, path), resolved, library)
