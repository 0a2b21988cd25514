"""Answer a target from the replies that an earlier run recorded."""

from collections.abc import Sequence

from proofrange.records.calls import CallLog, Message, ModelCall


class Recording:
    def __init__(self, log: CallLog) -> None:
        self._unused = [
            ([log.messages[place] for place in call.request], call) for call in log.calls
        ]

    def answer(self, request: Sequence[Message]) -> ModelCall | None:
        """The unused call whose request is most like this one; the earliest among equals.

        Real agents put dates, ids and timings into their requests, so an exact match cannot be
        demanded. And the calls of a swarm come in another order each time.
        """
        if not self._unused:
            return None

        def likeness(place: int) -> tuple[int, int]:
            recorded = self._unused[place][0]
            same = sum(one == other for one, other in zip(recorded, request, strict=False))
            return same - abs(len(recorded) - len(request)), -place

        return self._unused.pop(max(range(len(self._unused)), key=likeness))[1]
