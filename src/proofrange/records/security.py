"""Security flaws: the true ones of a task, and those that a reviewer or a scanner reports."""

import re
from typing import Literal

from proofrange.records.base import Record

_CWE = re.compile(r"(?i)(?:cwe[-_: ]*)?0*([1-9][0-9]{0,4})(?:\.0)?")


def cwe_name(value: object) -> str:
    """`89`, `cwe 89` and `CWE-089` are all `CWE-89`."""
    if not (match := _CWE.fullmatch(str(value).strip())):
        raise ValueError(f"{value!r} is not a CWE; write it like CWE-89")
    return f"CWE-{match[1]}"


class Place(Record):
    """Lines and columns count from 1. Columns count characters, and the end column is excluded."""

    path: str
    line: int | None = None
    end_line: int | None = None
    column: int | None = None
    end_column: int | None = None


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
