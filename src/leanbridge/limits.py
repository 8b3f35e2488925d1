"""Every limit on input size and resource usage. `docs/limits.md` documents them."""

import os
import resource

MAX_FILE_BYTES = 8_000_000
MAX_DATA_BYTES = 64_000_000
MAX_DATA_ROWS = 250_000
MAX_DATA_CELLS = 2_000_000
MAX_YAML_NESTING = 50
MAX_YAML_ALIASES = 1_000
MAX_BRACKET_NESTING = 200
MAX_EXPRESSION_TOKENS = 1_000_000
MAX_NUMERAL_DIGITS = 4_000
MAX_NUMERAL_EXPONENT = 100_000
MAX_NUMBER_BITS = 2**24
MAX_DENOMINATOR_BITS = 2**20
MAX_REPORTED_ERRORS = 100  # for each file
MAX_FUNCTION_INSTANCES = 10_000
MAX_COLLECTION_SIZE = 1_000_000
MAX_EVALUATION_STEPS = 5_000_000
MAX_PROOF_CHARACTERS = 100_000
CONVENTION_CHOICES = 512  # of signs and orders, tried before a claim about a decomposition is refuted
MAX_SEARCH_STEPS = 4_000_000
SHARED_HEARTBEATS = 1_500_000  # for each claim of a batch; a batch that exceeds it is retried claim by claim
KERNEL_HEARTBEATS = 7_000_000  # for a claim in one declaration; each heartbeat retains about 250 bytes
MIN_STAGED_COST = 1_000_000  # the estimated cost above which a claim is split into several declarations
STAGED_HEARTBEATS = 250_000_000  # for all declarations of one claim
TACTIC_HEARTBEATS = 200_000_000
DEFAULT_TIMEOUT_SECONDS = 600.0
GC_THRESHOLD = 20_000  # allocations between garbage collections, in leanbridge's own processes
PYTHON_RECURSION_LIMIT = 200_000  # in leanbridge's own processes
PYTHON_STACK_BYTES = 512 * 2**20  # of each thread in leanbridge's own processes
LEAN_STACK_BYTES = 4 * 2**30  # the kernel recurses over lists

_DEFAULT_WORKER_MEMORY_MB = 6144


def get_worker_memory_limit() -> int:
    """Return the memory usage above which a Lean worker is killed."""
    configured = os.environ.get("LEANBRIDGE_MEMORY_MB", "")
    return (int(configured) if configured.isdecimal() else _DEFAULT_WORKER_MEMORY_MB) * 2**20


def cap_stack_size(requested_bytes: int) -> int:
    """Limit a stack size to 1/64 of `ulimit -v` and `ulimit -d`, which count reserved memory."""
    caps = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min([requested_bytes, *(cap // 2**26 * 2**20 for cap in caps if cap != resource.RLIM_INFINITY)])


def get_lean_stack_environment() -> dict[str, str]:
    """Return the environment variable that sets the stack size of a Lean process."""
    return {"LEAN_STACK_SIZE_KB": str(cap_stack_size(LEAN_STACK_BYTES) // 1024)}
