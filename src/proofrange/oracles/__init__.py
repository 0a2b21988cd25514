"""Layer 3: turn evidence into verdicts."""
