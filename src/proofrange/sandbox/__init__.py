"""Isolation, snapshots and toolchains."""
