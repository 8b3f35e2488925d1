"""Describe how a new record differs from the stored one."""

from collections.abc import Iterator

from leanbridge.records.record import FORMAT, Json
from leanbridge.records.store import StoredRecord


def describe_record_changes(stored: StoredRecord | None, current: Json) -> list[str]:
    """Return one line for each difference between two records whose contents differ."""
    if stored is None:
        return ["there is no record"]
    if stored.format != FORMAT:
        return [f"format: {stored.format} -> {FORMAT}; run `leanbridge migrate`"]
    try:
        return list(_compare_records(stored.document, current)) or ["its layout or an unknown field differs"]
    except AttributeError, KeyError, TypeError:
        return ["the stored record is incomplete"]


def _compare_records(stored: Json, current: Json) -> Iterator[str]:
    old, new = stored["predicate"], current["predicate"]
    yield from (f"{key}: {old[key]} -> {new[key]}" for key in ("status", "id") if old[key] != new[key])
    if stored["subject"] != current["subject"]:
        yield "the statement's file changed"
    old_evidence, new_evidence = old["evidence"], new["evidence"]
    for name, old_claim, new_claim in _diff_by_name(old_evidence["lean"]["claims"], new_evidence["lean"]["claims"]):
        yield f"claim `{name}`: {_describe_claim_change(old_claim, new_claim)}"
    for name, old_entry, new_entry in _diff_by_name(old["dependencies"], new["dependencies"]):
        yield f"dependency `{name}`: {'changed' if old_entry and new_entry else 'new' if new_entry else 'removed'}"
    for tool, identity in new["tools"].items():
        if old["tools"][tool] != identity:
            yield f"{tool}: {old['tools'][tool]['version']} -> {identity['version']}"
    sections = {
        "Lean definitions": (old_evidence["lean"]["definitions"], list(new_evidence["lean"]["definitions"])),
        "precheck": (old_evidence["precheck"], new_evidence["precheck"]),
        "reviews' staleness": (old_evidence["reviews"], new_evidence["reviews"]),
        "origin labels": (old["origin"], new["origin"]),
        "migration state": (old.get("format_1"), new.get("format_1")),
    }
    yield from (f"the {name} changed" for name, (old_value, new_value) in sections.items() if old_value != new_value)


def _diff_by_name(old: list[Json], new: list[Json]) -> Iterator[tuple[str, Json, Json]]:
    """Yield the name and both versions of each entry that differs. An absent version is empty."""
    old_by_name, new_by_name = ({entry["name"]: entry for entry in entries} for entries in (old, new))
    for name in new_by_name | old_by_name:
        if old_by_name.get(name) != new_by_name.get(name):
            yield name, old_by_name.get(name, {}), new_by_name.get(name, {})


def _describe_claim_change(old: Json, new: Json) -> str:
    if not (old and new):
        return f"new, {new['verdict']}" if new else "removed"
    if old["verdict"] != new["verdict"]:
        return f"{old['verdict']} -> {new['verdict']}"
    return f"still {new['verdict']}; changed: " + ", ".join(key for key in new | old if old.get(key) != new.get(key))
