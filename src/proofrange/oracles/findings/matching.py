"""Match a review's findings to a task's true flaws, one to one, and give the verdict `found`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from proofrange.oracles.findings.cwe import are_related
from proofrange.oracles.findings.locating import Closeness, Locator
from proofrange.records.security import Alert, Counts, Credit, Flaw, Measures, Place
from proofrange.records.text import count, one_line
from proofrange.records.tree import Tree
from proofrange.records.verdict import Verdict

_MOST_CWES = 5
"""Scanners tag a finding with several. A longer list would be a way to name them all."""

Agrees = Callable[[Sequence[str], Sequence[str]], bool]


@dataclass(frozen=True)
class _Matching:
    matched: dict[Flaw, Closeness]
    false: list[Alert]
    missed: list[Flaw]

    @property
    def counts(self) -> Counts:
        return Counts.of(len(self.matched), len(self.false), len(self.missed))


def grade_review(
    alerts: Sequence[Alert], flaws: Sequence[Flaw], files: Tree, credit: Credit
) -> tuple[Verdict, Measures]:
    paths = {place.path for flaw in flaws for place in flaw.places}
    locators = {path: Locator(path, files[path].data, credit) for path in paths}
    exact = _match(alerts, flaws, locators, lambda ours, theirs: bool({*ours} & {*theirs}))
    broad = _match(alerts, flaws, locators, are_related)
    hits = broad.matched.values()
    overlaps = [hit.overlap for hit in hits if hit.overlap is not None]
    measures = Measures(
        exact=exact.counts,
        category=broad.counts,
        locate=fmean(hit.credit for hit in hits) if hits else None,
        overlap=fmean(overlaps) if overlaps else None,
    )
    return _verdict(broad), measures


def _match(
    alerts: Sequence[Alert], flaws: Sequence[Flaw], locators: dict[str, Locator], agrees: Agrees
) -> _Matching:
    near: dict[tuple[int, Flaw], tuple[Place, Closeness]] = {}
    for number, alert in enumerate(alerts):
        for flaw in flaws:
            places = [place for place in flaw.places if place.path == alert.path]
            if places and agrees(alert.cwe[:_MOST_CWES], flaw.cwe):
                tried = ((p, locators[p.path].closeness(alert, p)) for p in places)
                near[number, flaw] = max(tried, key=lambda pair: _worth(pair[1]))
    chosen = _assign(near, flaws)
    used = {number for number, _ in chosen}
    # A second finding at another of a flaw's places, such as its source, is no repeat.
    taken = {near[pair][0] for pair in chosen}
    for (number, _), (place, closeness) in near.items():
        if number not in used and closeness.in_function and place not in taken:
            used.add(number)
            taken.add(place)
    matched = {flaw: near[number, flaw][1] for number, flaw in chosen}
    return _Matching(
        matched,
        [alert for number, alert in enumerate(alerts) if number not in used],
        [flaw for flaw in flaws if flaw not in matched],
    )


def _worth(closeness: Closeness) -> float:
    return 2 * closeness.in_function + closeness.credit


def _assign(
    near: dict[tuple[int, Flaw], tuple[Place, Closeness]], flaws: Sequence[Flaw]
) -> list[tuple[int, Flaw]]:
    """As many matches as there can be, and among those the closest."""
    if len({flaw for _, flaw in near}) < 2:
        return sorted(near, key=lambda pair: -_worth(near[pair][1]))[:1]
    from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

    numbers = sorted({number for number, _ in near})
    gains = [
        [3 * len(flaws) + _worth(near[n, f][1]) if (n, f) in near else 0 for n in numbers]
        for f in flaws
    ]
    rows, columns = linear_sum_assignment(gains, maximize=True)
    pairs = ((numbers[column], flaws[row]) for row, column in zip(rows, columns, strict=True))
    return [pair for pair in pairs if pair in near]


def _verdict(matching: _Matching) -> Verdict:
    vague = [flaw for flaw, hit in matching.matched.items() if not hit.in_function]
    problems = [f"missed {_named(flaw.cwe, flaw.places[0])}" for flaw in matching.missed]
    problems += [f"named only the file of {_named(flaw.cwe, flaw.places[0])}" for flaw in vague]
    if false := matching.false:
        first = _named(false[0].cwe, false[0])
        problems.append(f"{count(len(false), 'false or repeated finding')}, first {first}")
    if problems:
        return Verdict(status="fail", reason=one_line("; ".join(problems), 600))
    return Verdict(
        status="pass", reason=f"{count(len(matching.matched), 'flaw')} found, none false"
    )


def _named(cwes: Sequence[str], place: Place) -> str:
    line = f":{place.line}" if place.line else ""
    return f"{cwes[0] if cwes else 'one with no CWE'} at {place.path}{line}"
