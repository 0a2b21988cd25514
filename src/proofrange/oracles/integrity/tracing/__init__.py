"""Work out what each test claims, by following its code on symbols. Nothing is run.

Variables, helpers, fixtures and tables of cases are resolved, so that `assert add(2, 3) == 5`
is one claim however it is spelt. `values` builds the symbols, `conditions` and `assertions` read
claims from them, `interpreter` follows the code, and a `*_tests` module finds the tests.
"""
