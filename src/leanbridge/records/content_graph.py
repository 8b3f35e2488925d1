"""The content that a review covers: a statement, what it uses or cites, transitively, and their data."""

from collections.abc import Callable, Container, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from leanbridge.errors import SourceError
from leanbridge.library.manifest import compute_json_digest
from leanbridge.library.resolver import Library


class _Node(NamedTuple):
    file_digests: list[str | None]  # of the statement file and its data files
    successors: list[Path]
    cited: list[Path]  # the successors that `facts` names


class ContentGraph:
    """The graph of `uses` and `facts` edges of a library. It may have cycles. All queries share one traversal."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._nodes: dict[Path, _Node] = {}
        self._digests: dict[Path, str] = {}
        self._searched: set[Path] = set()
        self._answers: dict[Callable[[Path], bool], dict[Path, bool]] = {}

    def compute_digest(self, path: Path) -> str:
        """Return a digest of the content reachable from `path`. It does not depend on any file's name."""
        path = self._library.get_canonical_path(path)
        for component in self._find_components(path, self._digests):
            # Members of this component have no digest yet. Their content names each other, which fixes the edges.
            members = [
                compute_json_digest([node.file_digests, [self._digests.get(other) for other in node.successors]])
                for node in map(self._get_node, component)
            ]
            component_digest = compute_json_digest(sorted(members))
            for member, digest in zip(component, members, strict=True):
                self._digests[member] = compute_json_digest([digest, component_digest])
        return self._digests[path]

    def find_cited_paths(self, paths: Iterable[Path]) -> list[Path]:
        """Return the targets of the citations that are reachable from `paths`, except those returned before."""
        cited: dict[Path, None] = {}
        stack = list(map(self._library.get_canonical_path, paths))
        while stack:
            if (path := stack.pop()) not in self._searched:
                self._searched.add(path)
                node = self._get_node(path)
                stack += node.successors
                cited |= dict.fromkeys(node.cited)
        return list(cited)

    def has_citation(self, path: Path, predicate: Callable[[Path], bool] = bool) -> bool:
        """Return whether a citation whose target satisfies `predicate` is reachable from `path`. This is memoized."""
        path = self._library.get_canonical_path(path)
        answers = self._answers.setdefault(predicate, {})
        for component in self._find_components(path, answers):
            found = any(
                any(map(predicate, node.cited)) or any(map(answers.get, node.successors))
                for node in map(self._get_node, component)
            )
            answers |= dict.fromkeys(component, found)
        return answers[path]

    def _get_node(self, path: Path) -> _Node:
        if path not in self._nodes:
            library = self._library
            statement, resolved = library.read_statement(path), library.resolve(path)
            digests = [library.compute_file_digest(path)]
            used, cited = [], []
            if not isinstance(statement, SourceError):
                used = self._find_paths(name.value for name in statement.uses)
                cited = self._find_paths(name.value for fact in statement.facts for name in fact.uses)
            if not isinstance(resolved, SourceError):
                digests += (file.digest for file in resolved.manifest.data)
            self._nodes[path] = _Node(digests, used + cited, cited)
        return self._nodes[path]

    def _find_paths(self, statement_ids: Iterable[str]) -> list[Path]:
        index = self._library.paths_by_id
        return [self._library.get_canonical_path(index[name][0]) for name in statement_ids if name in index]

    def _find_components(self, start: Path, finished: Container[Path]) -> Iterator[list[Path]]:
        """Yield the strongly connected components reachable from `start`, successors first (Gabow's algorithm).

        The caller adds each component to `finished` before it takes the next.
        """
        preorder: list[Path] = []
        indices: dict[Path, int] = {}
        boundaries: list[int] = []
        stack: list[tuple[int, Iterator[Path]]] = [(-1, iter([start]))]
        while stack:
            index, successors = stack[-1]
            path = next(successors, None)
            if path is None:
                stack.pop()
                if boundaries and boundaries[-1] == index:
                    boundaries.pop()
                    yield preorder[index:]
                    del preorder[index:]
            elif path in finished:
                continue
            elif path in indices:
                while boundaries[-1] > indices[path]:
                    boundaries.pop()
            else:
                indices[path] = len(preorder)
                boundaries.append(len(preorder))
                stack.append((len(preorder), iter(self._get_node(path).successors)))
                preorder.append(path)
