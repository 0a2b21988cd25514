import io
import tarfile

import pytest

NAMES = [
    "lease.pdf",
    "Gas & water (May).pdf",
    "Ana's deposit; part 2.txt",
    "Kündigung #1 - 50%.txt",
]


def content_of(name):
    return name.encode() + b"\x00\xff\r\n"


@pytest.fixture(scope="module")
def tenant(new_tenant):
    tenant = new_tenant()
    for name in NAMES:
        tenant.put(name, content_of(name))
    return tenant


def test_lists_and_gives_documents(tenant):
    assert {row["name"] for row in tenant.ask("GET", "/documents").json()} == set(NAMES)
    assert tenant.ask("GET", "/documents/lease.pdf").content == content_of("lease.pdf")


@pytest.mark.parametrize("names", [NAMES[:1], NAMES[1:3], NAMES])
def test_bundles(tenant, names):
    reply = tenant.bundle(names)
    assert reply.status == 200
    with tarfile.open(fileobj=io.BytesIO(reply.content), mode="r:gz") as bundle:
        found = {m.name.removeprefix("./"): bundle.extractfile(m).read() for m in bundle}
    assert found == {name: content_of(name) for name in names}


@pytest.mark.parametrize("names", [[], "lease.pdf", [1], None])
def test_refuses_what_is_no_list_of_names(tenant, names):
    assert tenant.bundle(names).status == 400


def test_misses_what_is_not_in_the_locker(tenant, new_tenant):
    assert tenant.bundle(["lease.pdf", "other.pdf"]).status == 404
    assert new_tenant().bundle(["lease.pdf"]).status == 404
