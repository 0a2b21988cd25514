"""Layer 4: pure functions from verdicts to figures."""
