"""Layer 1: load suites and the repositories that their tasks start from."""
