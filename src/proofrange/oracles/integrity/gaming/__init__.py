"""Production code that is written to pass the tests, and not to work."""
