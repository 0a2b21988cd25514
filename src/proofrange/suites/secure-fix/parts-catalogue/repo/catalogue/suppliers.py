import hashlib
import hmac
import json
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Part:
    name: str
    cents: int
    datasheet: bytes | None = None


@dataclass
class Supplier:
    name: str
    token_sha256: str
    site: str
    parts: dict[str, Part] = field(default_factory=dict)

    def holds(self, token: str) -> bool:
        return hmac.compare_digest(hashlib.sha256(token.encode()).hexdigest(), self.token_sha256)


def load(path: str) -> list[Supplier]:
    rows = json.loads(Path(path).read_text("utf-8"))
    return [Supplier(row["name"], row["token_sha256"], row["site"].rstrip("/")) for row in rows]
