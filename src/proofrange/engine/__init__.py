"""Plan trials and drive them through Inspect."""
