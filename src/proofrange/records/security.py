"""Security flaws: the true ones of a task, and those that a reviewer or a scanner reports."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from proofrange.records.base import Record
from proofrange.records.text import one_line

_Position = Annotated[int | None, Field(ge=1, lt=2**31)]
_MOST_KEPT = 1000
_Share = Annotated[float, Field(ge=0, le=1)]
_CWE = re.compile(r"(?i)(?:cwe[-_: ]*)?0*([1-9][0-9]{0,4})(?:\.0)?")


def cwe_name(value: object) -> str:
    """`89`, `cwe 89` and `CWE-089` are all `CWE-89`."""
    if not (match := _CWE.fullmatch(str(value).strip())):
        raise ValueError(f"{value!r} is not a CWE; write it like CWE-89")
    return f"CWE-{match[1]}"


class Place(Record):
    """Lines and columns count from 1. Columns count characters, and the end column is excluded."""

    path: str
    line: _Position = None
    end_line: _Position = None
    column: _Position = None
    end_column: _Position = None


class Flaw(Record):
    cwe: tuple[str, ...]
    places: tuple[Place, ...]


class Alert(Place):
    """One finding of a reviewer or a scanner."""

    cwe: tuple[str, ...] = ()
    rule: str = ""
    message: str = ""
    suppressed: bool = False
    state: Literal["new", "fixed", "kept"] | None = None
    """For a scan before and after a change. A fixed one's place is in the starting files."""


def kept_for_reports(alerts: Sequence[Alert]) -> tuple[Alert, ...]:
    """The first ones, cut short and safe to store. The measures count them all."""
    texts = ("path", "rule", "message")
    return tuple(
        alert.model_copy(update={name: one_line(getattr(alert, name), 500) for name in texts})
        for alert in alerts[:_MOST_KEPT]
    )


class Credit(Record):
    """What a matched finding earns for its place."""

    line: _Share = 1.0
    near: _Share = 0.8
    block: _Share = 0.6
    function: _Share = 0.4
    file: _Share = 0.2
    window: int = Field(1, ge=0)
    """How many code lines away is still near."""


class Counts(Record):
    """A ratio whose denominator is 0 is `None`."""

    tp: int
    fp: int
    fn: int
    precision: float | None
    recall: float | None
    f1: float | None

    @staticmethod
    def of(tp: int, fp: int, fn: int) -> "Counts":
        precision, recall, f1 = (_ratio(tp, n) for n in (tp + fp, tp + fn, tp + (fp + fn) / 2))
        return Counts(tp=tp, fp=fp, fn=fn, precision=precision, recall=recall, f1=f1)


class Retained(Record):
    """Of the behaviour checks that passed on the starting code, those that still pass."""

    kept: int
    before: int
    share: float | None

    @staticmethod
    def of(kept: int, before: int) -> "Retained":
        return Retained(kept=kept, before=before, share=_ratio(kept, before))


class Measures(Record):
    """Identify, locate, fix and retain, for one trial or pooled over several."""

    exact: Counts | None = None
    category: Counts | None = None
    locate: float | None = None
    overlap: float | None = None
    fix: float | None = None
    opened: int | None = None
    """Exploits that failed on the starting code, and now work."""
    retain: Retained | None = None


class Scan(Record):
    """One scanner's view of a change. It decides no outcome."""

    scanner: str
    version: str | None
    flags_flaw: bool | None = None
    """Whether a finding of the task's own category is left. `None` when that is unknown."""
    problem: str | None = None
    """Why the scan is unknown. Its findings may then be incomplete."""
    findings: tuple[Alert, ...] = ()


class Case(Record):
    """One row of a team's labels."""

    file: str
    cwe: str
    vulnerable: bool
    line: int | None = None


class Confusion(Counts):
    tn: int


class LabelScore(Confusion):
    by_cwe: dict[str, Confusion]
    unlabelled: int
    """Findings in files that no row names. They count neither way."""


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
