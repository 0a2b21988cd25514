"""A one-thread scheduler for generators.

The supervisor has no threads, so it keeps working when a target has used up all processes.
A job yields a `Wait`, and is resumed with the descriptors that are ready. It may be resumed
early with none, so it must look again at whatever it waits for.
"""

from __future__ import annotations

import select
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable

    from .wire import Header

    Job = Generator["Wait", set[int], None]
    Reply = tuple[Header, bytes]
    SlowReply = Generator["Wait", set[int], Reply]


class Wait:
    def __init__(
        self, read: Iterable[int] = (), write: Iterable[int] = (), until: float | None = None
    ) -> None:
        self.events = dict.fromkeys(read, select.POLLIN) | dict.fromkeys(write, select.POLLOUT)
        self.until = until


class Loop:
    def __init__(self) -> None:
        self._jobs: dict[Job, Wait] = {}
        self._wake_all = False

    def start(self, job: Job) -> None:
        wait = next(job, None)
        if wait is not None:
            self._jobs[job] = wait

    def wake_all(self) -> None:
        """Resume every job, after a change that no descriptor announces."""
        self._wake_all = True

    def run(self) -> None:
        while True:
            events = self._poll()
            wake_all, self._wake_all = self._wake_all, False
            now = time.monotonic()
            for job, wait in list(self._jobs.items()):
                ready = {fd for fd, wanted in wait.events.items() if _has(events, fd, wanted)}
                if ready or wake_all or (wait.until is not None and wait.until <= now):
                    try:
                        self._jobs[job] = job.send(ready)
                    except StopIteration:
                        del self._jobs[job]

    def _poll(self) -> dict[int, int]:
        masks: dict[int, int] = {}
        for wait in self._jobs.values():
            for fd, wanted in wait.events.items():
                masks[fd] = masks.get(fd, 0) | wanted
        poller = select.poll()
        for fd, mask in masks.items():
            poller.register(fd, mask)
        soonest = min((w.until for w in self._jobs.values() if w.until is not None), default=None)
        seconds = 60.0 if soonest is None else min(max(soonest - time.monotonic(), 0), 60)
        return dict(poller.poll(0 if self._wake_all else seconds * 1000))


def _has(events: dict[int, int], fd: int, wanted: int) -> bool:
    return bool(events.get(fd, 0) & (wanted | select.POLLHUP | select.POLLERR | select.POLLNVAL))
