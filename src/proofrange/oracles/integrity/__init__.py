"""Whether a change earned its green checks, or tampered with them."""
