"""A trial's model calls, as recorded for figures, exposure and replay."""

from typing import Any

from proofrange.records.base import Record


class Message(Record):
    """What a request said, whichever API carried it. Tool definitions have the role `tools`."""

    role: str
    text: str


class Tokens(Record):
    input: int
    """Cached tokens included."""
    output: int
    """Reasoning tokens included."""
    cached: int | None = None
    reasoning: int | None = None
    cost: float | None = None


class ModelCall(Record):
    started: float
    """Seconds since the target started."""
    seconds: float
    request: tuple[int, ...]
    """Places in `CallLog.messages`."""
    tokens: Tokens | None = None
    tool_calls: int = 0
    said: int | None = None
    """The reply's place in `CallLog.messages`."""
    reply: dict[str, Any] | None = None
    """Inspect's `ModelOutput`."""
    error: str | None = None


class CallLog(Record):
    """Each request repeats the conversation so far, so every message is kept only once."""

    messages: tuple[Message, ...] = ()
    calls: tuple[ModelCall, ...] = ()
