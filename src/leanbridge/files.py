"""Atomic writes, and digests of text that do not depend on how a checkout saved it."""

import codecs
import hashlib
import os
import threading
from pathlib import Path


def write_atomically(path: Path, content: bytes, *, keep_mode: bool = False) -> None:
    """Replace the file at `path` with `content` in one step. On failure the previous content remains."""
    temporary_path = path.with_name(f".{os.getpid()}-{threading.get_native_id()}.leanbridge-draft")
    try:
        temporary_path.write_bytes(content)
        if keep_mode:
            temporary_path.chmod(path.stat().st_mode)
        temporary_path.replace(path)
    except BaseException:
        temporary_path.unlink(missing_ok=True)
        raise


def normalize_text(content: bytes) -> bytes:
    """Return `content` with LF line endings and no byte order mark."""
    return content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def compute_text_digest(content: bytes) -> str:
    """Return the SHA-256 of `normalize_text(content)`."""
    return hashlib.sha256(normalize_text(content)).hexdigest()
