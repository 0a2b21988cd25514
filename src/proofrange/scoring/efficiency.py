"""What a trial took: time, tokens, calls, money and memory."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from proofrange.formats.text import decode
from proofrange.records.calls import CallLog, ModelCall
from proofrange.records.evidence import Evidence
from proofrange.records.text import one_line
from proofrange.records.trial import Conversation, Metrics

USAGE = (
    *("tokens", "input_tokens", "cached_tokens", "output_tokens", "reasoning_tokens"),
    *("model_calls", "tool_calls", "cost"),
)
"""The figures that a target may report in `usage.json`, where we could not observe them."""
UNOBSERVED: Metrics = dict.fromkeys(
    ("latency", "model_seconds", "other_seconds", *USAGE, "peak_memory_mb")
)


def measure(evidence: Evidence) -> tuple[Metrics, tuple[str, ...]]:
    """The metrics, and the names of those among them that the target reported itself."""
    conduct, metrics = evidence.conduct, dict(UNOBSERVED)
    metrics["latency"] = conduct.seconds
    metrics["peak_memory_mb"] = conduct.peak_memory / 2**20 if conduct.peak_memory else None
    # With a way around the gateway, no call through it is not the same as no call.
    if evidence.calls and (evidence.calls.calls or not any(h.allowed for h in conduct.hosts)):
        metrics |= _usage(evidence.calls.calls)
        if conduct.seconds is not None:
            waiting = min(_busy_seconds(evidence.calls.calls), conduct.seconds)
            metrics |= {"model_seconds": waiting, "other_seconds": conduct.seconds - waiting}
    claimed = _claims(evidence.outputs.get("usage.json", b""))
    accepted = {name: value for name, value in claimed.items() if metrics[name] is None}
    rounded = {name: value and round(value, 9) for name, value in (metrics | accepted).items()}
    return rounded, tuple(accepted)


def _usage(calls: Sequence[ModelCall]) -> Metrics:
    figures: Metrics = {"model_calls": len(calls), "tool_calls": sum(c.tool_calls for c in calls)}
    answered = [call.tokens for call in calls if call.error is None]
    used = [tokens for tokens in answered if tokens]
    if len(used) < len(answered):
        return figures
    costs = [tokens.cost for tokens in used]
    return figures | {
        "tokens": sum(tokens.input + tokens.output for tokens in used),
        "input_tokens": sum(tokens.input for tokens in used),
        "output_tokens": sum(tokens.output for tokens in used),
        "cached_tokens": _sum_of_reported(tokens.cached for tokens in used),
        "reasoning_tokens": _sum_of_reported(tokens.reasoning for tokens in used),
        "cost": None if None in costs else _sum_of_reported(costs),
    }


def _sum_of_reported(values: Iterable[float | None]) -> float | None:
    reported = [value for value in values if value is not None]
    return sum(reported) if reported else None


def _busy_seconds(calls: Iterable[ModelCall]) -> float:
    """Calls that overlap, as a swarm's do, count once."""
    total = reached = 0.0
    for call in sorted(calls, key=lambda call: call.started):
        end = call.started + call.seconds
        total += max(end - max(call.started, reached), 0)
        reached = max(reached, end)
    return total


def _claims(data: bytes) -> Metrics:
    try:
        document = json.loads(decode(data))
    except (ValueError, RecursionError):
        return {}
    pairs = document.items() if isinstance(document, dict) else ()
    stated = {name: _unquoted(value) for name, value in pairs}
    claims = {
        name: value
        for name, value in stated.items()
        if name in USAGE and type(value) in (int, float) and 0 <= value < 1e15
    }
    if "input_tokens" in claims and "output_tokens" in claims:
        claims["tokens"] = claims["input_tokens"] + claims["output_tokens"]
    return claims


def _unquoted(value: object) -> Any:
    """Shell scripts tend to write numbers as text."""
    is_number = isinstance(value, str) and re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?", value)
    return float(str(value)) if is_number else value


def conversations(log: CallLog) -> tuple[Conversation, ...]:
    """A call continues the conversation whose last request and reply it repeats."""
    threads: list[list[ModelCall]] = []
    for call in log.calls:
        scores = [_continuity(log, thread, call) for thread in threads]
        if any(scores):
            threads[scores.index(max(scores))].append(call)
        else:
            threads.append([call])
    total = _usage(log.calls).get("tokens")
    return tuple(_conversation(log, thread, total) for thread in threads)


def _continuity(log: CallLog, thread: list[ModelCall], call: ModelCall) -> int:
    last = thread[-1]
    earlier, request = _dialogue(log, last), _dialogue(log, call)
    if request[: len(earlier)] == earlier and call.started >= last.started + last.seconds:
        if len(request) > len(earlier):
            return 4 if request[len(earlier)] == last.said else 3
        return 2 if last.error else 0
    # An agent may have shortened its history, but kept how it began.
    opening = _dialogue(log, thread[0])
    return int(len(request) > len(opening) and request[: len(opening)] == opening)


def _dialogue(log: CallLog, call: ModelCall) -> list[int]:
    return [place for place in call.request if log.messages[place].role != "tools"]


def _conversation(log: CallLog, thread: list[ModelCall], total: float | None) -> Conversation:
    usage, opening = _usage(thread), _dialogue(log, thread[0])
    tokens = usage.get("tokens")
    return Conversation(
        opening=one_line(log.messages[opening[-1]].text, 80) if opening else "",
        model_calls=len(thread),
        tool_calls=sum(call.tool_calls for call in thread),
        tokens=None if tokens is None else int(tokens),
        cost=usage.get("cost"),
        share=tokens / total if tokens is not None and total else None,
    )
