"""The dependency manifest, from which the verdict cache key, the incremental check and the record derive."""

import hashlib
import json
from typing import NamedTuple


class DataDependency(NamedTuple):
    """A data file that a statement reads."""

    reference: str  # the path in the statement, relative to its file
    name: str  # the path relative to the library root
    digest: str


class Manifest(NamedTuple):
    """Everything but the tools that determines one statement's verdicts.

    It names only direct dependencies. `uses` holds the digests of their manifests, so `digest` covers the indirect
    ones too, and the manifests of a chain take linear time and space.
    """

    id: str
    file_digest: str
    uses: dict[str, str]  # manifest digest by id
    data: tuple[DataDependency, ...]
    overrides: dict[str, str]

    @property
    def digest(self) -> str:
        """The digest of all fields."""
        return compute_json_digest(self)


def compute_json_digest(value: object) -> str:
    """Return the SHA-256 of `value` as JSON."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
