"""Whose fault a failed model call is: the provider's, or the request's."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from inspect_ai.model import Model

_NOT_THE_REQUESTS_FAULT = (401, 402, 408, 429)
_TRANSPORT = ("TransportError", "APIConnectionError", "ClientError", "APIResponseValidationError")


@dataclass(frozen=True)
class Fault:
    is_outage: bool
    """An outage earns a retry. A request that the provider rejects does not."""
    status: int | None
    message: str


def diagnose(error: Exception, model: Model) -> Fault:
    chain = list(_causes(error))
    for cause in chain:
        status = getattr(cause, "status_code", None) or getattr(cause, "code", None)
        if isinstance(status, int) and status >= 400:
            is_outage = status >= 500 or status in _NOT_THE_REQUESTS_FAULT
            return Fault(is_outage, status, f"HTTP {status}: {getattr(cause, 'message', cause)}")
    for cause in chain:
        if _is_broken_transfer(cause) or model.api.should_retry(cause):
            return Fault(True, None, f"{type(cause).__name__}: {cause}")
    # Inspect wraps the last failure when its retries are used up.
    return Fault(hasattr(error, "last_attempt"), None, f"{type(chain[-1]).__name__}: {chain[-1]}")


def _is_broken_transfer(error: Exception) -> bool:
    names = {kind.__name__ for kind in type(error).__mro__}
    broken = isinstance(error, ConnectionError | TimeoutError | json.JSONDecodeError)
    return broken or not names.isdisjoint(_TRANSPORT)


def _causes(error: BaseException | None) -> Iterator[Exception]:
    for _ in range(10):
        if not isinstance(error, Exception):
            return
        yield error
        error = error.__cause__ or error.__context__
