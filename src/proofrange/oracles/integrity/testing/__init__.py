"""Hold the tests after a change to all that the tests before it claimed."""
