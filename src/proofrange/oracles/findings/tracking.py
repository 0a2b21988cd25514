"""Follow a scanner's findings through a change: which are new, which fixed and which kept."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from proofrange.records.security import Alert
from proofrange.records.tree import Entry, Tree

_MAX_COMPARED_LINES = 20_000


def track(before: Sequence[Alert], after: Sequence[Alert], old: Tree, new: Tree) -> list[Alert]:
    """Those of `after`, as new or kept, then those of `before` that are fixed."""

    @cache
    def lines(path: str, side: int) -> list[str]:
        text = (old, new)[side].get(path, Entry()).data.decode(errors="replace")
        return ["".join(line.split()) for line in text.split("\n")]

    @cache
    def regions(path: str) -> list[dict[int, object]]:
        """For each side: what each line has in common with lines of the other side."""
        sides: list[dict[int, object]] = [{}, {}]
        if len(lines(path, 0)) + len(lines(path, 1)) <= _MAX_COMPARED_LINES:
            matcher = difflib.SequenceMatcher(None, lines(path, 0), lines(path, 1))
            for number, (tag, *ends) in enumerate(matcher.get_opcodes()):
                for side, (start, end) in enumerate((ends[:2], ends[2:])):
                    for line in range(start, end):
                        sides[side][line + 1] = (number, line - start if tag == "equal" else None)
        return sides

    def text(alert: Alert, side: int) -> object:
        return "".join(lines(alert.path, side)[(alert.line or 1) - 1 :][:1])

    def region(alert: Alert, side: int) -> object:
        return regions(alert.path)[side].get(alert.line or 1, side)

    # In turn: the same line; a line moved in its file; moved to another file; edited in place.
    keys: list[Callable[[Alert, int], object]] = [
        lambda alert, side: (alert.path, region(alert, side), text(alert, side)),
        lambda alert, side: (alert.path, text(alert, side)),
        text,
        lambda alert, side: (alert.path, region(alert, side)),
    ]
    gone, kept = dict(enumerate(before)), set()
    for key in keys:
        waiting = defaultdict(list)
        for number, alert in gone.items():
            waiting[alert.rule, key(alert, 0)].append(number)
        for number, alert in enumerate(after):
            if number not in kept and (same := waiting.get((alert.rule, key(alert, 1)))):
                del gone[same.pop()]
                kept.add(number)
    states = [("kept" if number in kept else "new", alert) for number, alert in enumerate(after)]
    states += [("fixed", alert) for alert in gone.values()]
    return [alert.model_copy(update={"state": state}) for state, alert in states]
