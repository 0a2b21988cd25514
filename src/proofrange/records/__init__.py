"""Frozen, typed data, canonical JSON and digests. No I/O."""
