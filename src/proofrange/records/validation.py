"""Whether a suite's oracles give each solution the verdicts that it should get."""

from proofrange.records.base import Record
from proofrange.records.verdict import Status


class SolutionCheck(Record):
    name: str
    right: bool
    """Whether it is expected to pass everything."""
    expected: dict[str, Status]
    got: dict[str, Status]
    problems: tuple[str, ...]


class TaskValidation(Record):
    id: str
    valid: bool
    problems: tuple[str, ...]
    solutions: tuple[SolutionCheck, ...]
    mutants: int | None = None
    survivors: tuple[str, ...] = ()
    """The hunks of the reference that can be undone without a check noticing."""


class Validation(Record):
    valid: bool
    right_accepted: int
    right_total: int
    wrong_caught: int
    wrong_total: int
    tasks: tuple[TaskValidation, ...]
