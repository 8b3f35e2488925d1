"""Insert `proof:` blocks into a statement file, preserving its comments, layout and line endings."""

import json
import re
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from leanbridge import limits
from leanbridge.errors import SourceError, UsageError
from leanbridge.files import write_atomically
from leanbridge.sources import files
from leanbridge.sources.model import Statement
from leanbridge.sources.yaml_document import YamlDocument
from leanbridge.sources.yaml_reader import parse_statement
from leanbridge.sources.yaml_scalars import is_flow_collection
from leanbridge.yaml_edits import Edit, apply_edits

_INDENT_WIDTH = 2


def write_proofs(statement: Statement, proofs: Mapping[str, str]) -> None:
    """Set the proof of each claim named in `proofs`, replacing the statement's file atomically."""
    path = statement.path
    content = files.read_bytes(path, limits.MAX_FILE_BYTES)
    try:
        is_unchanged = parse_statement(content, path).digest == statement.digest
    except SourceError:
        is_unchanged = False
    if not is_unchanged:
        raise UsageError("the file has changed since it was checked")
    new_content = insert_proofs(content, path, proofs)
    try:
        write_atomically(path.resolve(), new_content, keep_mode=True)
    except OSError as error:
        raise UsageError(f"the file cannot be written ({error.strerror})") from None


def insert_proofs(content: bytes, path: Path, proofs: Mapping[str, str]) -> bytes:
    """Return `content` with `proofs` set. Raises `UsageError` if the edit would change any other value."""
    new_content = content
    try:
        for claim_name, proof in proofs.items():
            document = YamlDocument(files.decode_text(new_content, path))
            new_content = apply_edits(new_content, _build_edits(document, claim_name, proof))
        parse_statement(new_content, path)
        is_equivalent = _load_values(new_content, path, {}) == _load_values(content, path, proofs)
    except SourceError:
        is_equivalent = False
    if not is_equivalent:
        raise UsageError("inserting the proof would change other values in the file, so add it manually")
    return new_content


def _load_values(content: bytes, path: Path, proofs: Mapping[str, str]) -> Any:
    """Load the statement as plain data, with normalized claims and with `proofs` set."""
    document = YamlDocument(files.decode_text(content, path))

    def load_value(node: yaml.Node) -> Any:
        if isinstance(node, yaml.MappingNode):
            return [(load_value(key), load_value(value)) for key, value in node.value]
        return list(map(load_value, node.value)) if isinstance(node, yaml.SequenceNode) else node.value.strip()

    fields = _index_entries(document, document.root)
    claims = {}
    for name, _, node in document.read_entries(fields.pop("claims"), "`claims`"):
        claim_fields = _index_entries(document, node) if isinstance(node, yaml.MappingNode) else {"claim": node}
        claims[name.value] = {key: load_value(value) for key, value in claim_fields.items()}
        if name.value in proofs:
            claims[name.value]["proof"] = proofs[name.value].strip()
    return claims, {key: load_value(value) for key, value in fields.items()}


def _index_entries(document: YamlDocument, mapping: yaml.Node | None) -> dict[str, yaml.Node]:
    return {name.value: value for name, _, value in document.read_entries(mapping, "a mapping", fold_case=True)}


def _build_edits(document: YamlDocument, claim_name: str, proof: str) -> list[Edit]:
    content, claims = document.file.content, _index_entries(document, document.root)["claims"]
    _, key, value = next(entry for entry in document.read_entries(claims, "`claims`") if entry.name.value == claim_name)
    if is_flow_collection(claims) or is_flow_collection(value):
        return _build_flow_edits(value, json.dumps(proof, ensure_ascii=False))
    if not isinstance(value, yaml.MappingNode):
        return _convert_scalar_to_mapping(content, key, value, proof)
    column = value.value[0][0].start_mark.column
    if proof_entry := _find_proof_entry(value):
        return [_replace_proof(content, *proof_entry, _format_block(proof, column))]
    return [_append_proof(content, value.value[-1][1], column, proof)]


def _find_proof_entry(claim: yaml.Node) -> tuple[yaml.Node, yaml.Node] | None:
    return next((entry for entry in claim.value if entry[0].value.lower() == "proof"), None)


def _build_flow_edits(claim: yaml.Node, quoted_proof: str) -> list[Edit]:
    start, end = claim.start_mark.index, claim.end_mark.index
    if not isinstance(claim, yaml.MappingNode):
        return [Edit(start, start, '{"claim": '), Edit(end, end, f', "proof": {quoted_proof}}}')]
    if proof_entry := _find_proof_entry(claim):
        return [Edit(proof_entry[1].start_mark.index, proof_entry[1].end_mark.index, quoted_proof)]
    end = claim.value[-1][1].end_mark.index
    return [Edit(end, end, f', "proof": {quoted_proof}')]


def _format_block(proof: str, key_column: int) -> str:
    return "\n" + textwrap.indent(proof, " " * (key_column + _INDENT_WIDTH))


def _find_line_end(content: str, index: int) -> int:
    line_end = content.find("\n", index)
    return len(content) if line_end < 0 else line_end


def _find_scalar_end(content: str, scalar: yaml.Node) -> int:
    """Return the end of the scalar's text. A block scalar's end mark also covers trailing blank lines."""
    return len(content[: scalar.end_mark.index].rstrip())


def _skip_indented_comments(content: str, index: int, column: int) -> int:
    """Return the end of the line at `index`, or of the comments below it that a block at `column` would include."""
    comments = re.compile(rf"(?:(?:\n *)*\n {{{column + 1},}}#.*)*").match(content, _find_line_end(content, index))
    assert comments
    return comments.end()


def _append_proof(content: str, last_value: yaml.Node, column: int, proof: str) -> Edit:
    index = _skip_indented_comments(content, _find_scalar_end(content, last_value), column)
    return Edit(index, index, f"\n{' ' * column}proof: |{_format_block(proof, column)}")


def _convert_scalar_to_mapping(content: str, key: yaml.Node, value: yaml.Node, proof: str) -> list[Edit]:
    """Turn `name: claim` into a mapping with `claim` and `proof`, indenting the claim's continuation lines."""
    start, key_column = value.start_mark.index, key.start_mark.column
    if value.start_mark.line == key.start_mark.line:
        column = key_column + _INDENT_WIDTH
        claim_key = Edit(len(content[:start].rstrip()), start, f"\n{' ' * column}claim: ")
    else:
        column, claim_key = value.start_mark.column, Edit(start, start, "claim: ")
    line_breaks = re.compile("\n(?=.)").finditer(content, start, _find_scalar_end(content, value))
    indents = [Edit(match.end(), match.end(), " " * (column - key_column)) for match in line_breaks]
    return [claim_key, *indents, _append_proof(content, value, column, proof)]


def _replace_proof(content: str, key: yaml.Node, old_proof: yaml.Node, block: str) -> Edit:
    """Replace `old_proof` with `block`, moving the adjacent comments to the block's header line."""
    start, end = old_proof.start_mark.index, _find_scalar_end(content, old_proof)
    comments_end = _skip_indented_comments(content, end, key.start_mark.column)
    header = content[start : _find_line_end(content, start)] if getattr(old_proof, "style", "") in ("|", ">") else ""
    adjacent_text = "\n".join([content[key.end_mark.index : start], header, content[end:comments_end]])
    return Edit(key.end_mark.index, comments_end, "  ".join([": |", *re.findall("#.*", adjacent_text)]) + block)
