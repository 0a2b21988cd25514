import pytest


@pytest.fixture(scope="session")
def tool(candidate):
    candidate.run(["go", "build", "-o", "/tmp/dmarc-digest", "."], timeout=200).check_returncode()
    return "/tmp/dmarc-digest"
