"""Show on standard error how far a run has come, and how long it has left."""

import time
from types import TracebackType
from typing import Self

from rich import progress as bars

from proofrange.records.progress import Progress
from proofrange.records.text import count
from proofrange.records.trial import Trial
from proofrange.reports.terminal import console, line, text

_SECONDS_BETWEEN_LINES = 15


class ProgressBar(Progress):
    """A bar on a terminal. In a log, a line now and then."""

    def __init__(self, *, resumable: bool = True) -> None:
        self._out = console(stderr=True)
        self._resumable = resumable
        self._folder = ""
        self._outcomes = {"pass": 0, "fail": 0, "error": 0}
        self._bar = bars.Progress(
            bars.BarColumn(),
            bars.MofNCompleteColumn(),
            bars.TextColumn("{task.description}"),
            console=self._out,
            transient=True,
            refresh_per_second=2,
            disable=not self._out.is_terminal,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        if self._out.is_terminal:
            self._bar.stop()
        if kind and self._folder:
            self.note(f"Finished trials are kept. To go on: proofrange resume {self._folder}")

    def note(self, message: str) -> None:
        line(self._out, text(message, "dim"))

    def begin(self, folder: str, total: int, done: int) -> None:
        self._folder = folder if self._resumable else ""
        self._left = total - done
        self._began = self._shown = time.monotonic()
        self.note(
            f"{count(self._left, 'trial')} to do" + (f", in {folder}" if self._folder else "")
        )
        self._task = self._bar.add_task("", total=total, completed=done)
        self._bar.start()

    def finished(self, trial: Trial) -> None:
        self._outcomes[trial.outcome] += 1
        self._left -= 1
        now = time.monotonic()
        left = round((now - self._began) / sum(self._outcomes.values()) * self._left)
        state = "{pass} passed, {fail} failed, {error} errors".format(**self._outcomes)
        state += f"; about {left // 3600}:{left // 60 % 60:02}:{left % 60:02} left"
        self._bar.update(self._task, advance=1, description=state)
        if not self._out.is_terminal and self._left and now - self._shown > _SECONDS_BETWEEN_LINES:
            self._shown = now
            self.note(state)
