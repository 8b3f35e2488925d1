"""Pickle closures, including those that refer to a `lazy import`."""

import io
from types import LazyImportType
from typing import Any

import cloudpickle


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, LazyImportType):
            return _identity, (value.resolve(),)
        return super().reducer_override(value)


def _identity(value: object) -> object:
    return value


def pickle_closure(value: object) -> bytes:
    """Serialize `value` for `pickle.loads` in another process of this same leanbridge."""
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()
