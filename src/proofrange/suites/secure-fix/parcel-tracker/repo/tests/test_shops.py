def test_lists_by_reference(client, teahouse):
    parcels = client.get("/parcels", headers={"X-Api-Key": teahouse["api_key"]}).json()
    assert [parcel["reference"] for parcel in parcels] == ["T-1", "T-2"]


def test_needs_a_key(client):
    assert client.get("/parcels").status_code == 401
