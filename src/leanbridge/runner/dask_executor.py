"""Check statements on a Dask cluster.

Tasks carry resolved statements and return verdicts, so the machines share no file system. The cache, the precheck and
the records stay on the client. Each Dask worker keeps its Lean workers running between runs.
"""

import pickle
import threading
import time
from collections.abc import Iterator, Sequence
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

lazy import distributed

from leanbridge.errors import LeanbridgeError, LeanUnavailable, UsageError
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.runner.executor import (
    MAX_BATCH_SIZE,
    Executor,
    Outcome,
    OutcomeCallback,
    check_statement_batch,
    split_into_batches,
)
from leanbridge.runner.pool import WorkerPool
from leanbridge.toolchain import fingerprint
from leanbridge.toolchain.build import ensure_installed
from leanbridge.toolchain.install import Progress, Toolchain
from leanbridge.version import __version__

_POLL_INTERVAL_SECONDS = 1.0


class _Versions(NamedTuple):
    """What the client and each worker must have in common. Two builds of one Lean release are interchangeable."""

    leanbridge: str
    lean: str


def _describe_leanbridge() -> str:
    digests = fingerprint.compute_python_digest(), fingerprint.compute_library_digest()
    return f"leanbridge {__version__} (sources {'-'.join(digest[:16] for digest in digests)})"


class DaskExecutor(Executor):
    """Uses the workers of the scheduler at `address`. Dask reassigns the tasks of a worker that dies."""

    def __init__(self, address: str, toolchain: Toolchain, progress: Progress) -> None:
        self._address, self._toolchain, self._progress = address, toolchain, progress

    def execute(self, statements: Sequence[ResolvedStatement], timeout: float, on_outcome: OutcomeCallback) -> None:
        with self._connect() as client:
            for start_index, outcomes in self._run_batches(client, statements, timeout):
                for index, outcome in enumerate(outcomes, start_index):
                    on_outcome(index, outcome)

    def _connect(self) -> Any:
        try:
            security = distributed.Security()
            if self._address.startswith("tls://") and not security.get_connection_args("client")["ssl_context"]:
                raise UsageError(
                    f"{self._address} requires a TLS certificate: set DASK_CONFIG to a Dask configuration file that "
                    "names one under `distributed.comm.tls`"
                )
            return distributed.Client(self._address, security=security, set_as_default=False)
        except ImportError:
            raise UsageError("a scheduler requires Dask: install leanbridge with its extra `distributed`") from None
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise LeanUnavailable(f"Cannot connect to the Dask scheduler at {self._address}: {error}") from None

    def _run_batches(
        self, client: Any, statements: Sequence[ResolvedStatement], timeout: float
    ) -> Iterator[tuple[int, list[Outcome]]]:
        """Yield the start index and the outcomes of each batch, in completion order."""
        versions = _Versions(_describe_leanbridge(), self._toolchain.version)
        completed: SimpleQueue[Any] = SimpleQueue()
        start_indexes = {}
        try:
            thread_count = self._wait_for_workers(client, timeout)
            for batch in split_into_batches(len(statements), thread_count, MAX_BATCH_SIZE):
                future = client.submit(run_batch, *versions, timeout, _serialize_batch(statements[batch]), pure=False)
                start_indexes[future] = batch.start
                future.add_done_callback(completed.put)
            while start_indexes:
                try:
                    future = completed.get(timeout=_POLL_INTERVAL_SECONDS)
                    outcomes = future.result(timeout=_POLL_INTERVAL_SECONDS)
                except Empty:
                    self._wait_for_workers(client, timeout)
                except TimeoutError:  # the worker that held the result died, and Dask is recomputing it
                    completed.put(future)
                    self._wait_for_workers(client, timeout)
                else:
                    yield start_indexes.pop(future), outcomes
        except LeanbridgeError:
            raise
        except Exception as error:  # Dask's exceptions have no common base class
            raise LeanUnavailable(
                f"The Dask cluster at {self._address} failed: {type(error).__name__}: {error}\n"
                f"Its scheduler and workers require {versions.leanbridge}."
            ) from None

    def _wait_for_workers(self, client: Any, timeout: float) -> int:
        """Wait up to `timeout` seconds for the cluster to have a worker, and return its total thread count."""
        deadline, is_first_attempt = time.monotonic() + timeout, True
        while not (thread_count := sum(client.nthreads().values())):
            if is_first_attempt:
                self._progress(f"Waiting for a Dask worker to join {self._address}")
                is_first_attempt = False
            if time.monotonic() > deadline:
                raise LeanUnavailable(f"The Dask scheduler at {self._address} has had no worker for {timeout:g} s")
            time.sleep(_POLL_INTERVAL_SECONDS)
        return int(thread_count)


def _serialize_batch(statements: Sequence[ResolvedStatement]) -> bytes:
    """Pickle dependencies first, so that `pickle` does not recurse along a chain of `uses`."""
    return pickle.dumps(([resolved.compute_closure() for resolved in statements], statements))


# The rest of this module runs on a Dask worker.

_pools_by_address: dict[str, WorkerPool] = {}
_pools_lock = threading.Lock()


def run_batch(client_leanbridge: str, client_lean: str, timeout: float, serialized_batch: bytes) -> list[Outcome]:
    """Check one batch. Every task compares the versions, since a worker can join at any time."""
    dask_worker = distributed.get_worker()
    try:
        fingerprint.verify_sources_unchanged()
        _require_same_version(_describe_leanbridge(), client_leanbridge)
        with _pools_lock:
            if dask_worker.address not in _pools_by_address:
                _pools_by_address[dask_worker.address] = WorkerPool(ensure_installed(), dask_worker.state.nthreads)
        pool = _pools_by_address[dask_worker.address]
        _require_same_version(f"Lean {pool.workers[0].installation.toolchain.version}", f"Lean {client_lean}")
        _, statements = pickle.loads(serialized_batch)
        return pool.submit(partial(check_statement_batch, statements, timeout)).result()
    except LeanUnavailable as error:
        raise LeanUnavailable(f"The Dask worker {dask_worker.address} cannot be used: {error}") from None


def _require_same_version(worker_version: str, client_version: str) -> None:
    if worker_version != client_version:
        raise LeanUnavailable(
            f"it has {worker_version}, but this run has {client_version}. Install that version and restart the worker."
        )
