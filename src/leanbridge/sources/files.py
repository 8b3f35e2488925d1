"""Read and decode source files. Every failure is a `SourceError` with the file's path."""

from pathlib import Path

from leanbridge.errors import Position, SourceError
from leanbridge.source_text import SourceFile


def read_bytes(path: Path, limit: int) -> bytes:
    """Return the content of the regular file `path`, which must have at most `limit` bytes."""
    try:
        if not path.is_file():
            raise SourceError("this path does not exist or is not a regular file", Position(str(path)))
        with path.open("rb") as file:
            content = file.read(min(path.stat().st_size, limit) + 1)
    except OSError as error:
        raise SourceError(f"cannot read this file: {error.strerror}", Position(str(path))) from None
    if len(content) > limit:
        raise SourceError(f"this file is larger than the limit of {limit // 10**6} MB", Position(str(path)))
    return content


def decode_text(content: bytes, path: Path) -> SourceFile:
    """Decode `content` as UTF-8, without a byte order mark and with line endings normalized to `\\n`."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise SourceError("this file is not UTF-8 text; save it as UTF-8", Position(str(path), line)) from None
    return SourceFile(str(path), normalize_line_endings(text))


def normalize_line_endings(text: str) -> str:
    """Replace CRLF and CR with LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
