"""Hidden checks: pytest in one sandbox, observing the candidate in another."""
