"""Pool the security measures of several trials."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from proofrange.records.security import Counts, Measures, Retained
from proofrange.records.trial import Trial


def pooled(trials: Iterable[Trial]) -> Measures | None:
    """Counts are summed. `locate` is the mean over matched findings, and `fix` over trials."""
    if not (rows := [trial.measures for trial in trials if trial.measures]):
        return None
    credits = [r.locate for r in rows if r.category for _ in range(r.category.tp)]
    retained = [row.retain for row in rows if row.retain]
    opened = [row.opened for row in rows if row.opened is not None]
    return Measures(
        exact=_summed([row.exact for row in rows if row.exact]),
        category=_summed([row.category for row in rows if row.category]),
        locate=_mean(credits),
        overlap=_mean([row.overlap for row in rows]),
        fix=_mean([row.fix for row in rows]),
        opened=sum(opened) if opened else None,
        retain=Retained.of(sum(r.kept for r in retained), sum(r.before for r in retained))
        if retained
        else None,
    )


def pooled_by(
    trials: Sequence[Trial], groups: Callable[[str], Iterable[str]]
) -> dict[str, Measures]:
    """`groups` names those to which a task belongs."""
    members: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        for group in groups(trial.task):
            members[group].append(trial)
    names = sorted(members, key=lambda name: (len(name) * name.startswith("CWE"), name))
    return {name: measures for name in names if (measures := pooled(members[name]))}


def _summed(rows: Sequence[Counts]) -> Counts | None:
    totals = (sum(getattr(row, name) for row in rows) for name in ("tp", "fp", "fn"))
    return Counts.of(*totals) if rows else None


def _mean(values: Iterable[float | None]) -> float | None:
    observed = [value for value in values if value is not None]
    return fmean(observed) if observed else None
