"""Whether a run, played again from its recorded model replies, came out the same."""

from pathlib import Path

from proofrange.records.base import Record


class ReplayedTrial(Record):
    task: str
    arm: str
    repeat: int
    same: bool
    """Whether every required verdict is the same."""
    verdicts: dict[str, tuple[str | None, str | None]]
    """Those that differ: then, and now."""
    divergence: str | None
    """The first point at which the two differ. Requests can differ while the verdicts agree."""


class Replay(Record):
    same: bool
    complete: bool
    path: Path
    """The replay's own run folder."""
    trials: tuple[ReplayedTrial, ...]
