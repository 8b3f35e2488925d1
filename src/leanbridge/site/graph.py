"""Lay out dependency graphs in columns, and render them as SVG. Edges point from a dependency to its dependents."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from itertools import pairwise

from markupsafe import Markup

from leanbridge.site.catalogue import Entry, Topic, sort_topologically

MAX_NODES_PER_LEVEL = 24
MAX_FLOWCHART_NODES = 120
_NODE_WIDTH, _NODE_HEIGHT, _COLUMN_GAP, _ROW_GAP, _MARGIN = 204, 78, 60, 14, 6
_LINE_LENGTH, _MAX_LINES, _LINE_HEIGHT = 27, 3, 15
_SWEEP_COUNT = 2


@dataclass(slots=True)
class Graph:
    """The column of each statement, the edges, and the number of statements omitted by a size limit."""

    columns: dict[Entry, int]
    edges: list[tuple[Entry, Entry]]  # (dependency, dependent)
    omitted_count: int = 0
    current: Entry | None = None


def build_neighbourhood(entry: Entry) -> Graph:
    """Return `entry` and its dependencies up to distance 2, each in the column of its shortest distance."""
    direct = entry.depends_on[:MAX_NODES_PER_LEVEL]
    within_one = {entry, *entry.depends_on}
    indirect = list(
        dict.fromkeys(
            transitive for dependency in direct for transitive in dependency.depends_on if transitive not in within_one
        )
    )
    levels = [level for level in (indirect[:MAX_NODES_PER_LEVEL], direct, [entry]) if level]
    columns = {member: column for column, level in enumerate(levels) for member in level}
    edges = [
        (dependency, dependent) for dependent in columns for dependency in dependent.depends_on if dependency in columns
    ]
    return Graph(columns, edges, len(within_one) + len(indirect) - len(columns), entry)


def build_flowchart(topic: Topic) -> Graph:
    """Return the transitive reduction of a topic's dependency graph, including its prerequisites."""
    linked = [entry for entry in topic.entries if entry.depends_on]
    members = sort_topologically(member for entry in linked for member in (*entry.depends_on, entry))
    columns: dict[Entry, int] = {}
    reachable: dict[Entry, set[Entry]] = {}
    edges = []
    for entry in members[:MAX_FLOWCHART_NODES]:
        direct = [dependency for dependency in entry.depends_on if dependency in columns]
        implied = set[Entry]().union(*(reachable[dependency] for dependency in direct))
        edges += [(dependency, entry) for dependency in direct if dependency not in implied]
        reachable[entry] = implied.union(direct)
        columns[entry] = 1 + max((columns[dependency] for dependency in direct), default=-1)
    # Shorten the edges by moving each node next to its nearest dependent.
    for entry in reversed(columns):
        dependent_columns = [
            columns[dependent] for dependent in entry.used_by if columns.get(dependent, -1) > columns[entry]
        ]
        columns[entry] = min(dependent_columns, default=columns[entry] + 1) - 1
    return Graph(columns, edges, len(members) - len(columns))


@dataclass(slots=True, eq=False)
class _Node:
    """A statement's node or, without `entry`, a dummy node through which edges cross a column."""

    column: int
    entry: Entry | None = None
    y: float = 0  # of the centre
    predecessors: list[_Node] = field(default_factory=list)
    successors: list[_Node] = field(default_factory=list)

    @property
    def x(self) -> int:
        return _MARGIN + self.column * (_NODE_WIDTH + _COLUMN_GAP)

    @property
    def height(self) -> int:
        return _NODE_HEIGHT if self.entry else 0


def render_svg(graph: Graph, get_label: Callable[[Entry], str]) -> Markup:
    """Render `graph` for a page one directory below the site's root."""
    nodes = {entry: _Node(column, entry) for entry, column in graph.columns.items()}
    dummy_nodes: dict[tuple[Entry, int], _Node] = {}
    routes = []
    for dependency, dependent in graph.edges:
        crossed = range(nodes[dependency].column + 1, nodes[dependent].column)
        routes.append(
            [
                nodes[dependency],
                *(dummy_nodes.setdefault((dependency, column), _Node(column)) for column in crossed),
                nodes[dependent],
            ]
        )
    for left, right in dict.fromkeys(step for route in routes for step in pairwise(route)):
        if left.column < right.column:
            left.successors.append(right)
            right.predecessors.append(left)
    columns: list[list[_Node]] = [[] for _ in range(max(graph.columns.values()) + 1)]
    for node in (*nodes.values(), *dummy_nodes.values()):
        columns[node.column].append(node)
    height = _reduce_crossings(columns) + 2 * _MARGIN
    width = len(columns) * (_NODE_WIDTH + _COLUMN_GAP) - _COLUMN_GAP + 2 * _MARGIN
    shapes = [_render_edge(route) for route in routes]
    shapes += [_render_node(entry, node, get_label(entry), entry is graph.current) for entry, node in nodes.items()]
    return Markup(
        f'<svg viewBox="0 0 {width} {height}" style="--width:{width}px" role="group" aria-label="Dependency graph">'
        f"{''.join(shapes)}</svg>"
    )


def _reduce_crossings(columns: list[list[_Node]]) -> int:
    """Order each column by the barycentre heuristic, set each node's `y`, and return the total height."""
    heights = [sum(node.height + _ROW_GAP for node in column) - _ROW_GAP for column in columns]

    def sort_column(column_index: int, get_neighbours: Callable[[_Node], list[_Node]]) -> None:
        def compute_barycentre(node: _Node) -> float:
            others = get_neighbours(node) or [node]
            return sum(other.y for other in others) / len(others)

        columns[column_index].sort(key=compute_barycentre)
        y = _MARGIN + (max(heights) - heights[column_index]) / 2
        for node in columns[column_index]:
            node.y = y + node.height / 2
            y += node.height + _ROW_GAP

    for column_index in range(len(columns)):
        sort_column(column_index, lambda _: [])
    for _ in range(_SWEEP_COUNT):
        for column_index in range(1, len(columns)):
            sort_column(column_index, lambda node: node.predecessors)
        for column_index in range(len(columns) - 2, -1, -1):
            sort_column(column_index, lambda node: node.successors)
    return max(heights)


def _render_edge(route: Sequence[_Node]) -> str:
    source, target = route[0], route[-1]
    if source.column < target.column:
        # Edges into one node end at different heights, ordered by their source.
        incoming = sorted(target.predecessors, key=lambda node: node.y)
        spacing = min(12, (_NODE_HEIGHT - 16) / len(incoming))
        tip_x, tip_y, direction = (
            target.x,
            target.y + spacing * (incoming.index(route[-2]) - (len(incoming) - 1) / 2),
            1,
        )
        path = f"M{source.x + _NODE_WIDTH} {source.y:g}"
        for left, right in pairwise(route):
            x, y = (right.x - 7, tip_y) if right is target else (right.x, right.y)
            control_x = right.x - _COLUMN_GAP // 2
            path += f"C{control_x} {left.y:g} {control_x} {y:g} {x} {y:g}" + (
                "" if right is target else f"h{_NODE_WIDTH}"
            )
    else:
        # Columns by shortest distance allow edges within a column, and backward edges.
        offset = 22 if source.y > target.y else -22
        tip_x, tip_y, direction = target.x + _NODE_WIDTH, target.y + offset, -1
        x, y = source.x + (_NODE_WIDTH if source.column == target.column else 0), source.y - offset
        control_x = tip_x + _COLUMN_GAP // 2
        path = f"M{x} {y:g}C{control_x} {y:g} {control_x} {tip_y:g} {tip_x + 7} {tip_y:g}"
    arrowhead = f"M{tip_x} {tip_y:g}l{-8 * direction} -4v8z"
    return f'<path class="edge" d="{path}"/><path class="arrowhead" d="{arrowhead}"/>'


def _render_node(entry: Entry, node: _Node, label: str, is_current: bool) -> str:
    status = entry.result.status
    caption = f"{entry.statement.kind.replace('-', ' ')} · {status}"
    if caption == "false statement · verified":
        caption = "false · refutation verified"
    css_classes = f"node {status} current" if is_current else f"node {status}"
    lines = _wrap_label(label)
    top = node.y - _NODE_HEIGHT / 2
    first_baseline = top + 35 + (_MAX_LINES - len(lines)) * _LINE_HEIGHT / 2
    spans = "".join(
        f'<tspan x="{node.x + 10}" y="{first_baseline + line_index * _LINE_HEIGHT:g}">{line} </tspan>'
        for line_index, line in enumerate(lines)
    )
    return (
        f'<a class="{css_classes}" href="../{entry.page_path}"><title>{escape(label)}</title>'
        f'<rect x="{node.x}" y="{top:g}" width="{_NODE_WIDTH}" height="{_NODE_HEIGHT}" rx="7"/>'
        f'<text class="kind" x="{node.x + 10}" y="{top + 17:g}">{caption}'
        f"</text><text>{spans}</text></a>"
    )


@lru_cache(maxsize=4096)
def _wrap_label(label: str) -> list[str]:
    return [escape(line) for line in textwrap.wrap(label[:400], _LINE_LENGTH, max_lines=_MAX_LINES, placeholder="…")]
