"""A YAML document as nodes with positions. No scalar is converted to a number or a boolean."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

import yaml

from leanbridge import limits
from leanbridge.errors import ErrorCollector, SourceError, suggest_name
from leanbridge.source_text import SourceFile, Text
from leanbridge.sources import yaml_errors
from leanbridge.sources.yaml_scalars import (
    TAG_PREFIX,
    UNICODE_LINE_BREAK,
    is_empty,
    is_flow_collection,
    is_null,
    is_plain,
    is_quoted,
    iter_nodes,
    make_text,
)

_NESTING_INDICATORS = ("[", "{", "?", ":", "- ", "-\n", "-\t", "-\x85", "-\u2028", "-\u2029")
_MAX_UNCHECKED_INDICATORS = 1000
_ANCHOR = re.compile(r"&[\w-]")
_SCALAR_TAGS = frozenset(TAG_PREFIX + name for name in ("str", "int", "float", "bool", "null", "timestamp"))
_NONSPECIFIC_TAG = re.compile(r"""!\s+["'|>]""")
MERGE_KEY = "<<"


class MappingEntry(NamedTuple):
    """One key and value of a mapping."""

    name: Text
    key: yaml.Node
    value: yaml.Node


class YamlDocument:
    """A composed YAML document, with accessors that validate its nodes.

    Each accessor raises `SourceError`, in which `description` names the node.
    """

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        content = file.content
        self.has_unicode_line_breaks = bool(UNICODE_LINE_BREAK.search(content))
        try:
            if _ANCHOR.search(content) or sum(map(content.count, _NESTING_INDICATORS)) > _MAX_UNCHECKED_INDICATORS:
                self._check_limits()
            roots = [root for root in yaml.compose_all(content, yaml.CBaseLoader) if not is_empty(root)]
        except yaml.YAMLError as error:
            raise yaml_errors.explain_syntax_error(error, file) from None
        self.root: yaml.Node | None = roots[0] if roots else None
        if len(roots) > 1:
            separator_index = content.rfind("\n---", 0, roots[1].start_mark.index) + 1
            message = "a statement file holds a single document; move the statement after `---` to its own file"
            raise SourceError(message, file.get_position(separator_index, 3))
        if self.root and _NONSPECIFIC_TAG.search(content):
            self._resolve_nonspecific_tags(self.root)

    def _resolve_nonspecific_tags(self, root: yaml.Node) -> None:
        """Give `! "1"` and `! "null"`, as libyaml writes them, the tags that `yaml.safe_load` gives them."""
        resolver: Any = yaml.resolver.Resolver()
        for node in iter_nodes(root):
            if _NONSPECIFIC_TAG.match(self.file.content, node.start_mark.index):
                node.tag = resolver.resolve(type(node), node.value, (True, False))

    def _check_limits(self) -> None:
        """Measure the document, with aliases expanded, before the composer recurses over it in C."""
        open_collections: list[tuple[str | None, int, int]] = []  # anchor, size before it, maximum depth before it
        measurements: dict[str | None, tuple[int, int]] = {}  # size and height, by anchor
        size = max_depth = alias_count = 0
        for event in yaml.parse(self.file.content, yaml.CBaseLoader):
            size += 1
            if isinstance(event, yaml.ScalarEvent):
                size += len(event.value)
                measurements[event.anchor] = (len(event.value), 0)
            elif isinstance(event, yaml.CollectionStartEvent):
                open_collections.append((event.anchor, size, max_depth))
                max_depth = len(open_collections)
                measurements[event.anchor] = (0, limits.MAX_YAML_NESTING)  # an alias inside it would nest infinitely
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, previous_size, previous_depth = open_collections.pop()
                measurements[anchor] = (size - previous_size, max_depth - len(open_collections))
                max_depth = max(max_depth, previous_depth)
            elif isinstance(event, yaml.AliasEvent):
                alias_size, height = measurements.get(event.anchor, (0, 0))
                size, alias_count = size + alias_size, alias_count + 1
                max_depth = max(max_depth, len(open_collections) + height)
            if max_depth > limits.MAX_YAML_NESTING:
                message = f"YAML nesting exceeds the limit of {limits.MAX_YAML_NESTING} levels"
            elif alias_count > limits.MAX_YAML_ALIASES:
                message = f"the number of aliases exceeds the limit of {limits.MAX_YAML_ALIASES:,}"
            elif alias_count and size > limits.MAX_FILE_BYTES:
                message = (
                    f"with its aliases expanded, this file exceeds the limit of {limits.MAX_FILE_BYTES // 10**6} MB"
                )
            else:
                continue
            raise SourceError(message, self.file.get_position(event.start_mark.index if event.start_mark else 0))

    def make_error(self, message: str, node: yaml.Node) -> SourceError:
        """Create an error located at `node`."""
        start = node.start_mark.index
        return SourceError(message, self.file.get_position(start, node.end_mark.index - start))

    def get_line_number(self, node: yaml.Node) -> int:
        """Return the 1-based line on which `node` starts."""
        if self.has_unicode_line_breaks:
            return self.file.get_position(node.start_mark.index).line
        return self.file.line_offset + node.start_mark.line + 1

    def read_scalar(self, node: yaml.Node, description: str) -> Text:
        """Read a scalar of any style."""
        start = node.start_mark.index
        if not isinstance(node, yaml.ScalarNode):
            if is_flow_collection(node):
                message = f"YAML reads {description} as a list or mapping"
                raise yaml_errors.make_quoting_error(message, self.file, start)
            raise self.make_error(f"{description} must be text, not a list or a mapping", node)
        if node.tag not in _SCALAR_TAGS or (is_plain(node) and self.file.content.startswith("! ", start)):
            raise yaml_errors.make_quoting_error("YAML reads a leading `!` as a tag", self.file, start)
        return make_text(self.file, node)

    def read_string(self, node: yaml.Node, description: str, *, is_prose: bool = False) -> Text:
        """Read a scalar that is not in the notation, rejecting one that YAML may have truncated or corrupted."""
        text = self.read_scalar(node, description)
        if is_plain(node):
            yaml_errors.check_trailing_comment(self.file, node, is_prose=is_prose)
        elif is_quoted(node) and self.file.content[text.index] == '"':
            yaml_errors.check_latex_escapes(self.file, text.index, node.end_mark.index)
        return text

    def read_choice(self, node: yaml.Node, description: str, choices: Collection[str]) -> str:
        """Read one of `choices`, ignoring letter case."""
        word = self.read_scalar(node, description).value.strip().lower()
        if word not in choices:
            suggestion = suggest_name(word, choices) or f"; expected one of {', '.join(choices)}"
            raise self.make_error(f"`{word}` is not a value of {description}{suggestion}", node)
        return word

    def read_items(self, node: yaml.Node | None) -> list[yaml.Node]:
        """Read a sequence, without its null items. Any other node is a sequence of one item."""
        if isinstance(node, yaml.SequenceNode):
            return [item for item in node.value if not is_null(item)]
        return [] if node is None or is_empty(node) else [node]

    def read_strings(self, node: yaml.Node | None, description: str) -> list[Text]:
        """Read a sequence of scalars."""
        return [self.read_string(item, f"an entry of {description}") for item in self.read_items(node)]

    def read_entries(self, node: yaml.Node | None, description: str, *, fold_case: bool = False) -> list[MappingEntry]:
        """Read a mapping, resolving merge keys. A repeated key is an error."""
        if node is None or is_empty(node):
            return []
        if not isinstance(node, yaml.MappingNode):
            raise self.make_error(f"{description} must be a mapping, with one `name: value` on each line", node)
        entries: dict[str, MappingEntry] = {}
        merged_entries: dict[str, MappingEntry] = {}
        for key, value in node.value:
            name = self.read_scalar(key, "a key")
            if fold_case:
                name.value = name.value.lower()
            if name.value in entries:
                first_line = self.get_line_number(entries[name.value].key)
                raise self.make_error(f"the key `{name.value}` is repeated; it first occurs on line {first_line}", key)
            entries[name.value] = MappingEntry(name, key, value)
        if MERGE_KEY in entries and is_plain(entries[MERGE_KEY].key):
            for mapping in self.read_items(entries.pop(MERGE_KEY).value):
                for entry in self.read_entries(mapping, f"the value of `{MERGE_KEY}`", fold_case=fold_case):
                    merged_entries.setdefault(entry.name.value, entry)
        return list((merged_entries | entries).values())

    def read_fields(
        self, node: yaml.Node | None, description: str, keys: Collection[str], collector: ErrorCollector | None = None
    ) -> dict[str, yaml.Node]:
        """Read a mapping whose keys are among `keys`, ignoring letter case. Null and empty values are omitted.

        The errors of unknown keys go to `collector`, and without one are raised together.
        """
        fields, errors = {}, collector or ErrorCollector()
        for name, key, value in self.read_entries(node, description, fold_case=True):
            if name.value not in keys:
                if node and is_flow_collection(node) and value.value == "":
                    message = "inside `{...}` YAML splits the text at each comma"
                    raise yaml_errors.make_quoting_error(message, self.file, key.start_mark.index)
                suggestion = suggest_name(name.value, keys) or f"; the keys are {', '.join(keys)}"
                errors.add_error(self.make_error(f"unknown key `{name.value}` in {description}{suggestion}", key))
            elif not is_empty(value):
                fields[name.value] = value
            elif is_plain(value):
                yaml_errors.check_trailing_comment(self.file, value, is_prose=name.value in ("title", "text", "cite"))
        if collector is None:
            errors.raise_errors()
        return fields
