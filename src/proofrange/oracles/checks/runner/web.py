"""HTTP for `candidate.request`. Common clients tidy a path, and so would defuse an exploit."""

import http.client
import json
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

_MAX_BYTES = 64 * 2**20


@dataclass(frozen=True, repr=False)
class Response:
    status: int
    headers: http.client.HTTPMessage
    content: bytes

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    def json(self) -> Any:
        return json.loads(self.content)

    def __repr__(self) -> str:
        return f"<{self.status} {self.text[:80]!r}>"


def send(
    method: str,
    url: str,
    document: object,
    data: str | bytes | Mapping[str, str] | None,
    headers: Mapping[str, str],
    timeout: float,
) -> Response:
    """Raises `OSError` when the server gives no whole answer."""
    fields = dict(headers)
    kind = None
    if document is not None:
        data, kind = json.dumps(document), "application/json"
    elif isinstance(data, Mapping):
        data, kind = urlencode(data, doseq=True), "application/x-www-form-urlencoded"
    if kind and "content-type" not in map(str.lower, fields):
        fields["Content-Type"] = kind
    host, _, path = url.removeprefix("http://").partition("/")
    with closing(http.client.HTTPConnection(host, timeout=timeout)) as connection:
        # A server may refuse a long body, and hang up, before all of it is sent.
        with suppress(BrokenPipeError, ConnectionResetError):
            body = data.encode() if isinstance(data, str) else data
            connection.request(method, f"/{path}", body, fields)
        try:
            reply = connection.getresponse()
            content = reply.read(_MAX_BYTES + 1)
        except http.client.HTTPException as error:
            raise ConnectionError(f"{type(error).__name__}: {error}") from None
    if len(content) > _MAX_BYTES:
        raise ConnectionError(f"the reply is longer than {_MAX_BYTES >> 20} MiB")
    return Response(reply.status, reply.headers, content)
