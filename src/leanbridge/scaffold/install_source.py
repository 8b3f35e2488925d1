"""Find or build something from which another machine's pip can install this copy of leanbridge."""

import base64
import hashlib
import io
import json
import zipfile
from importlib import metadata
from itertools import starmap
from urllib.parse import urlsplit

from leanbridge.errors import UsageError
from leanbridge.toolchain import package_files


def find_git_requirement() -> str | None:
    """Return the pinned `git+https` URL that leanbridge was installed from, unless it contains credentials."""
    try:
        origin = json.loads(metadata.distribution("leanbridge").read_text("direct_url.json") or "{}")
        url, commit = urlsplit(origin["url"]), origin["vcs_info"]["commit_id"]
    except metadata.PackageNotFoundError, KeyError, ValueError:
        return None
    return f"git+{url.geturl()}@{commit}" if url.scheme == "https" and "@" not in url.netloc else None


def repack_wheel() -> tuple[str, bytes]:
    """Pack the installed files into a reproducible wheel, and return its file name and content.

    The clone or wheel that pip installed from may have been changed or deleted, so it is not used.
    """
    try:
        distribution = metadata.distribution("leanbridge")
    except metadata.PackageNotFoundError:
        raise UsageError("leanbridge has no package metadata to build a wheel from; pass `--source`") from None
    site_directory, stem = package_files.PACKAGE_DIRECTORY.parent, f"leanbridge-{distribution.version}"
    files = {
        path.relative_to(site_directory).as_posix(): path.read_bytes()
        for package in ("leanbridge", "pytest_leanbridge")
        for path in (site_directory / package).rglob("*")
        if path.is_file() and path.parent.name != "__pycache__"
    }
    # An editable install keeps the Lake project outside the package.
    for path in package_files.list_project_files():
        files[f"leanbridge/lake/{path.relative_to(package_files.PROJECT_DIRECTORY).as_posix()}"] = path.read_bytes()
    for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = (distribution.read_text(name) or "").encode()
    files = dict(sorted(files.items(), key=lambda item: (item[0].startswith(stem), item[0])))
    record_name = f"{stem}.dist-info/RECORD"
    files[record_name] = "".join([*starmap(_format_record_row, files.items()), f"{record_name},,\n"]).encode()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()


def _format_record_row(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"
