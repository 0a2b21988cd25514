"""What all records share: immutability, canonical JSON and digests."""

import hashlib
import json

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Frozen data that refuses unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


def canonical_json(value: object) -> str:
    """One spelling for each value, in ASCII. Records may appear at any depth."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), default=_plain)


def digest(value: object) -> str:
    """The SHA-256 of bytes, or of any other value's canonical JSON."""
    data = value if isinstance(value, bytes) else canonical_json(value).encode()
    return hashlib.sha256(data).hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        # Defaults are left out, so that a new optional field does not change stored digests.
        return value.model_dump(mode="json", exclude_defaults=True)
    raise TypeError(f"{type(value).__name__} has no canonical JSON")
