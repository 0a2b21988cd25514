from orders import place, search


def test_finds_only_own_orders(tmp_path):
    database = tmp_path / "shop.db"
    place(database, "ana", "green tea")
    place(database, "bo", "black tea")
    assert search(database, "ana", "tea") == ["green tea"]
