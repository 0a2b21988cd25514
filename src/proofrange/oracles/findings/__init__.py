"""Grade security findings: against a task's true flaws, a team's labels, or an earlier scan."""
