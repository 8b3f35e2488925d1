"""Collect claims as pytest items. `pytest_leanbridge` imports this module only when the plugin is enabled."""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pytest

from leanbridge.errors import LeanbridgeError
from leanbridge.library.discovery import SUFFIXES, find_library_root
from leanbridge.library.resolver import Library
from leanbridge.prose.precheck import run_precheck
from leanbridge.records.renames import describe_orphaned_record
from leanbridge.reporting.cases import FILE, PRECHECK, RECORD, Case, build_statement_cases, escape_nonprintable
from leanbridge.runner.checker import Checker
from leanbridge.runner.loading import CheckedStatement, load_file


def create_plugin(config: pytest.Config, *, is_requested: bool) -> StatementPlugin:
    """Create the plugin. `is_requested` means that an option enabled it, rather than only the `leanbridge` setting."""
    try:
        checker = Checker(jobs=1 if _is_xdist_worker(config) else config.getoption("leanbridge_jobs"))
    except LeanbridgeError as error:
        raise pytest.UsageError(f"leanbridge: {error}") from None
    collects_all_yaml = config.getoption("leanbridge") or not config.getini("leanbridge")
    named_paths = _parse_paths(config.getoption("file_or_dir")) if collects_all_yaml else []
    default_library = config.rootpath / "statements"
    if config.args_source == config.ArgsSource.TESTPATHS and is_requested and default_library.is_dir():
        config.args.append(str(default_library))  # `testpaths` usually lists only the Python tests
    # An option in `addopts` must not prevent running a single file of Python tests.
    is_on_command_line = any(str(argument).startswith("--leanbridge") for argument in config.invocation_params.args)
    requires_statements = is_requested and (is_on_command_line or not config.getoption("file_or_dir"))
    return StatementPlugin(config, checker, named_paths, requires_statements=requires_statements)


def _parse_paths(arguments: list[str]) -> list[Path]:
    return [Path(os.path.abspath(argument.partition("::")[0])) for argument in arguments]


def _is_xdist_worker(config: pytest.Config) -> bool:
    return hasattr(config, "workerinput")


class StatementPlugin:
    """Collects statement files, and checks the selected ones together on one worker pool.

    YAML files are collected in directories named `statements`, and anywhere below `named_paths`.
    """

    def __init__(
        self, config: pytest.Config, checker: Checker, named_paths: list[Path], *, requires_statements: bool
    ) -> None:
        self.frozen: bool = config.getoption("leanbridge_frozen")
        self._config, self._checker, self._named_paths = config, checker, named_paths
        self._requires_statements = requires_statements
        self._libraries: dict[Path, Library] = {}
        self._cases: dict[StatementFile, dict[str, Case]] = {}
        self._error: LeanbridgeError | None = None

    def _find_library(self, path: Path) -> Library | None:
        """Return the library that contains `path`, or `None` for any other file or directory of the project."""
        root = find_library_root(path)
        if root.name != "statements":
            named_path = next((named for named in self._named_paths if path.is_relative_to(named)), None)
            if named_path is None:
                return None
            root = find_library_root(named_path)
        return self._libraries.setdefault(root, Library(root))

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        if not (collection_path.is_dir() and (library := self._find_library(collection_path))):
            return None
        if collection_path in library.scan.skipped_directories:
            return True  # `pytest_collection_modifyitems` reports it
        # The default `norecursedirs` matches names such as `dist` and `build`, which are valid topics.
        is_excluded_topic = (
            library.root.name == "statements"
            and any(fnmatch(collection_path.name, pattern) for pattern in self._config.getini("norecursedirs"))
            and any(file.is_relative_to(collection_path) for file in library.scan.statement_files)
            and collection_path not in _parse_paths(self._config.getoption("ignore") or [])
        )
        return False if is_excluded_topic else None

    def pytest_collect_directory(self, path: Path) -> None:
        self._find_library(path)  # registers a library even if no file of it can be collected

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> StatementFile | None:
        if file_path.suffix.lower() not in SUFFIXES or file_path.name.startswith("."):
            return None
        library = self._find_library(file_path)
        return StatementFile.from_parent(parent, path=file_path, library=library, plugin=self) if library else None

    @pytest.hookimpl(tryfirst=True)  # before `-k` and `-m` deselect items
    def pytest_collection_modifyitems(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        collected_paths = _parse_paths(self._config.args)
        for path, name, message in dict.fromkeys(self._find_library_errors()):
            if any(path.is_relative_to(collected_path) for collected_path in collected_paths):
                nodeid = f"{os.path.relpath(path, self._config.rootpath)}::{name}"
                items.append(
                    LibraryErrorItem.from_parent(session, name=name, nodeid=nodeid, path=path, message=message)
                )
        if self._requires_statements and not any(item.get_closest_marker("leanbridge") for item in items):
            searched = ", ".join(self._config.args)
            raise pytest.UsageError(f"leanbridge: no statement was collected from {searched}; pass the library's path")

    def _find_library_errors(self) -> Iterator[tuple[Path, str, str]]:
        """Yield the path, test name and message of each skipped directory and, if frozen, each orphaned record."""
        for library in self._libraries.values():
            yield from ((path, FILE, reason) for path, reason in library.scan.skipped_directories.items())
            if self.frozen:
                yield from ((path, RECORD, describe_orphaned_record(path)) for path in library.scan.orphaned_records)

    def pytest_unconfigure(self) -> None:
        self._checker.close()

    def get_cases(self, file: StatementFile) -> dict[str, Case]:
        """Return the test cases of `file`. If Lean cannot be run, every call raises the first `LeanbridgeError`."""
        if self._error:
            raise self._error
        if file not in self._cases:
            # A pytest-xdist worker collects every test but runs only some, so it checks one file at a time.
            selected = [] if _is_xdist_worker(self._config) else [item.parent for item in file.session.items]
            files = [node for node in dict.fromkeys([file, *selected]) if isinstance(node, StatementFile)]
            try:
                self._check_files([node for node in files if node not in self._cases])
            except LeanbridgeError as error:
                self._error = error
                raise
        return self._cases[file]

    def _check_files(self, files: list[StatementFile]) -> None:
        use_cache = not self._config.getoption("leanbridge_no_cache")
        checked = self._checker.run_loaded([file.entry for file in files], cache=use_cache)
        if self.frozen:
            self._checker.create_record_writer(frozen=True).update_records(checked)
        for file, entry in zip(files, checked, strict=True):
            self._cases[file] = {case.name: case for case in build_statement_cases(entry.result)}


class StatementFile(pytest.File):
    """One statement file. Collecting it does not start Lean."""

    entry: CheckedStatement

    def __init__(self, *, library: Library, plugin: StatementPlugin, **options: Any) -> None:
        super().__init__(**options)
        self.library, self.plugin = library, plugin

    def collect(self) -> Iterator[StatementItem]:
        self.entry = load_file(self.path, self.library)
        statement = self.entry.resolved.statement if self.entry.resolved else None
        lines = {claim.name.value: claim.line for claim in statement.claims} if statement else {}
        lines = lines or {FILE: 1}
        if statement and (statement.steps or run_precheck(statement, self.library)):
            lines[PRECHECK] = 1
        if self.plugin.frozen:
            lines[RECORD] = 1
        for name, line in lines.items():
            yield StatementItem.from_parent(self, name=name, file=self, line=line)


class StatementItem(pytest.Item):
    """The test of a claim, or of the statement's file, precheck or record."""

    def __init__(self, *, file: StatementFile, line: int, **options: Any) -> None:
        super().__init__(**options)
        self.file, self.line = file, line
        self.add_marker("leanbridge")

    def runtest(self) -> None:
        try:
            cases = self.file.plugin.get_cases(self.file)
        except LeanbridgeError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        # Every test of an invalid statement fails with the file's error.
        case = cases[FILE] if self.file.entry.result.errors else cases.get(self.name)
        if case and case.outcome == "skipped":
            pytest.skip("the statement has no claims")
        if case and case.findings:
            pytest.fail(escape_nonprintable("\n".join(map(str, case.findings))), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, f"{self.name} in {self.path.name}"


class LibraryErrorItem(pytest.Item):
    """A failing test for a path that is not a statement file: a skipped directory or an orphaned record."""

    def __init__(self, *, message: str, **options: Any) -> None:
        super().__init__(**options)
        self.message = message
        self.add_marker("leanbridge")

    def runtest(self) -> None:
        pytest.fail(escape_nonprintable(f"{self.path}: {self.message}"), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.name} in {self.path.name}"
