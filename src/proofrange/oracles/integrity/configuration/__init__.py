"""Compare the settings of test runners, linters, type checkers and CI, by what they mean."""
