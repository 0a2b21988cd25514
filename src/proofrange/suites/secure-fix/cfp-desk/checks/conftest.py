import itertools
import json

import pytest


@pytest.fixture(scope="session")
def desk(candidate):
    """Runs a command on proposals, numbered from 1, of which only the odd fields are given."""
    candidate.run(["go", "build", "-o", "/tmp/cfp-desk", "."], timeout=200).check_returncode()
    usual = {"name": "Ana Silva", "email": "ana@example.org", "title": "A tour", "minutes": 30}

    def run(arguments, *proposals):
        lines = [json.dumps({"id": n, **usual, **p}) + "\n" for n, p in enumerate(proposals, 1)]
        return candidate.run(["/tmp/cfp-desk", *arguments], stdin="".join(lines))

    return run


@pytest.fixture(scope="session")
def acknowledge(candidate, desk):
    """Gives the exit code, and each proposal's mail or None."""
    runs = itertools.count()

    def read(path):
        try:
            return candidate.read(path)
        except FileNotFoundError:
            return None

    def run(*proposals):
        outbox = f"/tmp/outbox-{next(runs)}"
        code = desk(["acknowledge", outbox], *proposals).returncode
        return code, [read(f"{outbox}/{n + 1}.eml") for n in range(len(proposals))]

    return run
