import pytest

from proofrange.records.task import Environment
from proofrange.sandbox.box import open_sandbox
from proofrange.sandbox.downloads import Downloads
from proofrange.sandbox.environments import prepare


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def spec():
    return prepare(Environment(), Downloads(offline=True)).spec


@pytest.fixture
async def box(spec):
    async with open_sandbox(spec) as opened:
        yield opened
