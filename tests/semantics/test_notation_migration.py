"""Notation of release 0.1 is rewritten to keep its meaning."""

import pytest

from leanbridge.migration.notation import migrate_notation

LET = "let: |\n  M = [[1, 2], [3, 2]]; b = true\n  pick(a=true, b=true) = 1 if b else 0\n  call(f) = f(b=false)\n"
MIGRATED_LET = LET.replace("f(b=false)", "f((b=false))")


def migrate_files(*paths):
    migrated = migrate_notation(paths[0].parent, {path: path.read_bytes() for path in paths}, paths)
    for path, content in migrated.items():
        path.write_bytes(content)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("sum(M) = [4, 4]  # columns", "sum(M, axis=0) = [4, 4]  # columns"),
        ("(mean(M / sum(M))) = [1/2, 1/2]", "(mean(M / sum(M, axis=0), axis=0)) = [1/2, 1/2]"),
        ("cov(M[0], M[0]) = 1/4", "cov(M[0], M[0], ddof=0) = 1/4"),
        ("len([1/3] * 3) = 1 and 2 * [M] = [2 * M]", "len(array([1/3]) * 3) = 1 and 2 * array([M]) = [2 * M]"),
        ("pick(b=false) = 1 and pick(a=false) = 1", "pick((b=false)) = 1 and pick(a=false) = 1"),
        ("pick(b=true and false) = call(pick)", "pick((b=true and false)) = call(pick)"),
        ("sum(row for row in M) = [4, 4]", "sum(row for row in M) = [4, 4]"),
    ],
)
def test_claim_keeps_its_verdict(check, write, old, new):
    path = write(f"{LET}claims:\n  a: {old}\n")
    migrate_files(path)
    assert path.read_text() == f"{MIGRATED_LET}claims:\n  a: {new}\n"
    assert check(path.read_bytes()).status == "verified"
    migrate_files(path)
    assert path.read_text() == f"{MIGRATED_LET}claims:\n  a: {new}\n"


def test_definition_is_rewritten_for_the_types_of_its_users(write):
    definitions = write("let: total(v) = sum(v)\n", "definitions.yaml")
    user = write("uses: [definitions]\nclaims: {a: 'total([[1]]) = prod([[1]])'}\n", "user.yaml")
    migrate_files(user, definitions)
    assert definitions.read_text() == "let: total(v) = sum(v, axis=0)\n"
    assert "prod([[1]], axis=0)" in user.read_text()
