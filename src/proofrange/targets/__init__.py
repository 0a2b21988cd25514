"""Start a target, give it guidance, and carry its model calls."""
