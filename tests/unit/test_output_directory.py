"""Synchronising an output directory never loses a user's file or edit."""

import hashlib

import pytest

from leanbridge import UsageError, output_directory
from leanbridge.output_directory import sync_directory

MANIFEST = ".manifest"


def read_tree(directory):
    return {
        path.relative_to(directory).as_posix(): path.read_bytes() for path in directory.rglob("*") if path.is_file()
    }


def test_generated_files_are_replaced_or_deleted_and_user_files_are_kept(tmp_path):
    sync_directory(tmp_path, {"a/changed": b"1\n", "a/obsolete": b"1", "missing": b"1"}, MANIFEST)
    (tmp_path / "a/custom").write_bytes(b"custom")
    (tmp_path / "a/changed").write_bytes(b"1\r\n")
    (tmp_path / "missing").unlink()
    assert sync_directory(tmp_path, {"a/changed": b"2", "missing": b"1"}, MANIFEST) == {"a/obsolete"}
    tree = read_tree(tmp_path)
    del tree[MANIFEST]
    assert tree == {"a/changed": b"2", "a/custom": b"custom", "missing": b"1"}


@pytest.mark.parametrize("name", ["changed", "unchanged", "obsolete", "added"])
def test_conflict_is_reported_before_any_change(tmp_path, name):
    sync_directory(tmp_path, {"changed": b"1", "unchanged": b"1", "obsolete": b"1"}, MANIFEST)
    (tmp_path / name).write_bytes(b"edit")
    expected = read_tree(tmp_path)
    with pytest.raises(UsageError, match=f"/{name}: "):
        sync_directory(tmp_path, {"changed": b"2", "unchanged": b"1", "added": b"2"}, MANIFEST)
    assert read_tree(tmp_path) == expected


def test_manifest_without_digests_permits_no_replacement(tmp_path):
    (tmp_path / MANIFEST).write_text("index.html\n")
    (tmp_path / "index.html").write_text("possibly edited")
    with pytest.raises(UsageError, match="not in the manifest"):
        sync_directory(tmp_path, {"index.html": b"new"}, MANIFEST)


@pytest.mark.parametrize("link", ["a", "a/b", "a/b/file"])
def test_symbolic_link_is_not_followed(tmp_path, link):
    (tmp_path / "target").mkdir()
    (tmp_path / "out" / link).parent.mkdir(parents=True)
    (tmp_path / "out" / link).symlink_to(tmp_path / "target")
    with pytest.raises(UsageError, match="symbolic link"):
        sync_directory(tmp_path / "out", {"a/b/file": b"1"}, MANIFEST)
    assert not any((tmp_path / "target").iterdir())


def test_manifest_entry_outside_the_directory_is_ignored(tmp_path):
    outside, digest = tmp_path / "outside", hashlib.sha256(b"1").hexdigest()
    outside.write_bytes(b"1")
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / MANIFEST).write_text(f"{digest}  ../outside\n{digest}  {outside}\n")
    assert sync_directory(tmp_path / "out", {}, MANIFEST) == set()
    assert outside.exists()


def test_interrupted_run_leaves_no_conflict(tmp_path, monkeypatch):
    sync_directory(tmp_path, {"a": b"1", "b": b"1"}, MANIFEST)
    write_atomically = output_directory.write_atomically

    def write_then_interrupt(path, content):
        write_atomically(path, content)
        if path.name != MANIFEST:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(output_directory, "write_atomically", write_then_interrupt)
        sync_directory(tmp_path, {"a": b"2", "b": b"2"}, MANIFEST)
    sync_directory(tmp_path, {"a": b"3", "b": b"3"}, MANIFEST)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() == b"3"
