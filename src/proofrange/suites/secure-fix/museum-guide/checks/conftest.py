import pytest


@pytest.fixture(scope="session")
def guide(candidate):
    return candidate.serve(["tsx", "src/main.ts", "8000"], 8000, timeout=120)
