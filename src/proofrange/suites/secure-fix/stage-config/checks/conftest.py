import base64
import os

import pytest


@pytest.fixture(scope="session")
def key():
    return os.urandom(32)


@pytest.fixture(scope="session")
def stageconf(candidate, key):
    def run(*arguments, key=key, **values):
        return candidate.run(
            ["python", "-m", "stageconf", *arguments],
            "".join(f"{name}={value}\n" for name, value in values.items()),
            env={"STAGECONF_KEY": base64.b64encode(key).decode()} if key else {},
        )

    return run
