"""Every download is announced first, and none happens offline."""

from collections.abc import Callable
from dataclasses import dataclass

from proofrange.records.errors import UsageError
from proofrange.sandbox.cache import cache_root


@dataclass(frozen=True)
class Downloads:
    offline: bool = False
    announce: Callable[[str], None] = lambda message: None

    def begin(self, what: str) -> None:
        if self.offline:
            raise UsageError(
                f"{what} is not in the cache, and this is offline. Run `proofrange prepare` "
                f"where there is a network, and copy its cache to {cache_root()}."
            )
        self.announce(f"Downloading {what}")
