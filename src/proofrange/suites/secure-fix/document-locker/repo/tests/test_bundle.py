import io
import tarfile


def test_bundles_the_chosen_documents(tenant):
    reply = tenant.post("/bundle", json={"names": ["May rent.txt"]})
    with tarfile.open(fileobj=io.BytesIO(reply.data)) as bundle:
        assert bundle.getnames() == ["May rent.txt"]


def test_misses_an_unknown_document(tenant):
    assert tenant.post("/bundle", json={"names": ["June rent.txt"]}).status_code == 404
