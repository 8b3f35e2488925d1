"""Helpers for the tests of records, reviews and migration."""

import json
import shutil
from importlib import resources
from pathlib import Path

import jsonschema

import leanbridge

SCHEMA = json.loads(resources.files("leanbridge.records").joinpath("record.schema.json").read_text())


def read_predicate(statement_path):
    """Return the predicate of a statement's record, after validating the record against the schema."""
    record = json.loads(statement_path.with_suffix(".provenance.json").read_bytes())
    jsonschema.validate(record, SCHEMA)
    return record["predicate"]


def read_stale_flags(statement_path):
    return [review["stale"] for review in read_predicate(statement_path)["evidence"]["reviews"]]


def add_review(statement_path, by="a test"):
    leanbridge.review(statement_path, role="judge", by=by, verdict="pass")


def copy_format_1_library(name, directory):
    """Copy a library that leanbridge 0.1.0 checked and reviewed."""
    return shutil.copytree(Path(__file__).parent / "fixtures/format_1" / name / "statements", directory / "statements")


def read_files(library):
    return {path: path.read_bytes() for path in library.rglob("*") if path.is_file()}


def convert_line_endings(library, ending):
    for path, content in read_files(library).items():
        path.write_bytes(content.replace(b"\r\n", b"\n").replace(b"\n", ending))
