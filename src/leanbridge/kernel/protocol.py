"""The messages between Python and a worker. `Protocol.lean` and `Response.lean` in `lean/Worker/Trusted` match them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from msgspec import Struct

ALLOWED_AXIOMS = frozenset(["propext", "Classical.choice", "Quot.sound"])
STAGES_SCRIPT = "decide_in_stages"  # the worker runs this script without loading Lean's tactics

type Name = tuple[str, ...]  # the components of a Lean name


class Query(StrEnum):
    """What a strategy can ask for instead of a proof."""

    GOAL = auto()  # the proposition as a first-order formula
    RULES = auto()  # the inference rules that a certificate can cite


class Cause(StrEnum):
    """Why a theorem was not accepted."""

    BUDGET = auto()  # a heartbeat or recursion limit was reached
    KERNEL = auto()  # the kernel rejected the proof, or it depends on a non-standard axiom
    TACTIC = auto()  # the script does not parse, or a tactic failed
    REFUSED = auto()  # a user proof has syntax that is not allowed
    REQUEST = auto()  # the request is malformed
    TIMEOUT = auto()
    CRASH = auto()  # the worker exited or exceeded its memory limit
    MISMATCH = auto()  # the worker accepted something other than the requested theorem

    @property
    def is_repeatable(self) -> bool:
        """Whether another run would fail in the same way, so that the failure can be cached."""
        return self not in (Cause.TIMEOUT, Cause.CRASH, Cause.MISMATCH)


class Theorem(Struct, frozen=True, rename="camel"):
    """An encoded proposition, to be proved by `script` or, without one, by kernel evaluation."""

    name: str
    proposition: str
    script: str | None = None
    user_proof: str | None = None  # an author's tactics, which follow `script` and are validated first
    is_lemma: bool = False  # declared in the statement's namespace instead of under `Claim`
    query: Query | None = None


@dataclass(frozen=True, slots=True)
class Request:
    """Theorems over a list of definitions. A theorem's tactics can cite the accepted theorems before it."""

    statement_id: str
    definitions: Sequence[Mapping[str, str]]
    theorems: Sequence[Theorem]
    support_count: int = 0  # how many leading theorems are there only to be cited
    shares_decomposition: bool = False  # whether its theorems may share one, which each would otherwise repeat

    def get_full_name(self, theorem: Theorem) -> Name:
        """Return the name under which the worker declares `theorem`."""
        namespace = ("Statement", self.statement_id)
        return (*namespace, theorem.name) if theorem.is_lemma else (*namespace, "Claim", theorem.name)

    def compute_statement_hashes(self) -> list[str]:
        """Return for each theorem the hash of all the definitions and its proposition, as `Kernel.lean` computes it."""
        digest = ""
        for definition in self.definitions:
            digest = _hash_fields(digest, definition["token"], definition["type"], definition["value"])
        return [_hash_fields(digest, theorem.proposition) for theorem in self.theorems]


def _hash_fields(*fields: str) -> str:
    return hashlib.sha256(b"".join(b"%d:%b" % (len(field), field) for field in map(str.encode, fields))).hexdigest()


class Accepted(Struct, frozen=True, tag=True, rename="camel"):
    """The kernel accepted a theorem."""

    name: Name
    statement_hash: str
    axioms: tuple[str, ...]


class Rejected(Struct, frozen=True, tag=True):
    """A theorem was not accepted, or a query failed."""

    cause: Cause
    message: str
    position: tuple[int, int] | None = None  # of an error in a user proof: the line from 1 and the column from 0
    name: Name = ()  # empty unless the worker sent this response


class Described(Struct, frozen=True, tag=True):
    """The answer to a `Query`."""

    name: Name
    table: str  # terms in the table format of `LeanBridge.Auto`


type Response = Accepted | Rejected | Described
