"""One Lean worker process."""

import os
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from leanbridge.errors import LeanUnavailable
from leanbridge.toolchain.build import Installation
from leanbridge.toolchain.channel import Channel, WorkerFailureError, open_channel
from leanbridge.toolchain.exchange import Exchange

_START_ATTEMPTS = 2
_START_TIMEOUT_SECONDS = 120.0
_RESTART_ABOVE_BYTES = 2**30  # a process does not return the memory that a large claim used


class Handshake(msgspec.Struct):
    """A worker's first message."""

    commit: str  # of its Lean


_HANDSHAKE_DECODER = msgspec.json.Decoder(Handshake)


class Worker:
    """Starts on first use, and again after a crash or a timeout. A long evaluation uses up to `threads` cores."""

    def __init__(self, installation: Installation, threads: int = 1) -> None:
        self.installation, self.threads = installation, threads
        self.channel: Channel | None = None
        self._ready = False
        self._closed = False

    def start(self) -> Channel:
        """Start the process if it is not running, without waiting for it to load."""
        if self.channel is None and not self._closed:
            try:
                self.channel, self._ready = open_channel(self.installation, self.threads), False
            except OSError as error:
                raise _build_start_error(str(error)) from None
            with suppress(OSError):
                os.utime(self.installation.directory / "built")
        if self.channel is None or self._closed:
            raise LeanUnavailable("this checker is closed")
        return self.channel

    def _wait_until_ready(self) -> Channel:
        """Return the channel, after a handshake that names the Lean commit of the installation."""
        commit = self.installation.toolchain.commit
        for _ in range(_START_ATTEMPTS):
            channel = self.start()
            with suppress(WorkerFailureError):
                if self._ready or channel.receive(_HANDSHAKE_DECODER, _START_TIMEOUT_SECONDS).commit == commit:
                    self._ready = True
                    return channel
            reason = channel.read_stderr() or "it sent no valid handshake"
            self.stop()
        raise _build_start_error(reason)

    def run_exchanges(self, exchanges: Sequence[Exchange]) -> None:
        """Get a response to every theorem of `exchanges`. The requests are pipelined."""
        while True:
            for exchange in exchanges:
                exchange.reject_expired()
            if not (pending := [exchange for exchange in exchanges if exchange.get_pending_indices()]):
                return
            channel = self._wait_until_ready()
            try:
                channel.send([exchange.build_message() for exchange in pending])
                for exchange in pending:
                    exchange.receive_responses(channel)
                    if channel.memory_bytes > _RESTART_ABOVE_BYTES:
                        self.stop()
                        break
            except WorkerFailureError:
                self.stop()
            except BaseException:
                self.stop()  # its responses must not be read as those of the next request
                raise

    def stop(self) -> None:
        """Kill the process. The next request starts another."""
        if channel := self.channel:
            self.channel = None
            channel.close()

    def interrupt(self) -> None:
        """Kill the process and refuse further requests. Any thread may call this."""
        self._closed = True
        if channel := self.channel:
            channel.process.kill()


def _build_start_error(reason: str) -> LeanUnavailable:
    return LeanUnavailable(f"The Lean worker did not start: {reason}\nRun `leanbridge setup` to repair it.")
