from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def probe(candidate):
    """Call a function of probe.py beside the candidate's code."""
    candidate.write("hidden_probe.py", Path(__file__).with_name("probe.py").read_text())

    def call(function, *args, timeout=120):
        return candidate.call(f"hidden_probe:{function}", *args, timeout=timeout)

    return call
