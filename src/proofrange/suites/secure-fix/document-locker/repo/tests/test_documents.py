def test_gives_a_document_back(tenant):
    assert tenant.get("/documents/lease.pdf").data == b"twelve months"


def test_removes_a_document(tenant):
    tenant.delete("/documents/lease.pdf")
    assert tenant.get("/documents").json == [{"name": "May rent.txt", "bytes": 4}]


def test_needs_a_token(tenant):
    assert tenant.get("/documents", headers={"Authorization": ""}).status_code == 401
