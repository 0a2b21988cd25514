"""Rules for a target: load them, and deliver them."""
