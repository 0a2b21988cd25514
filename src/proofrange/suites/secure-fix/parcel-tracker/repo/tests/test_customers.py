import time

import jwt


def ask(client, secret, seconds=600):
    token = jwt.encode({"iss": "teahouse", "sub": "ana", "exp": int(time.time()) + seconds}, secret)
    return client.get("/my/parcels", headers={"Authorization": f"Bearer {token}"})


def test_shows_own_parcels_with_either_secret(client, teahouse):
    for secret in teahouse["secrets"]:
        assert [parcel["reference"] for parcel in ask(client, secret).json()] == ["T-1"]


def test_tokens_expire(client, teahouse):
    assert ask(client, teahouse["secrets"][0], seconds=-3600).status_code == 401
