# Each stands where a code or an address should, and is true of every booking.
CONDITIONS = [
    {"$ne": None},
    {"$ne": "x"},
    {"$gt": ""},
    {"$gte": ""},
    {"$lt": "~"},
    {"$lte": "~"},
    {"$nin": []},
    {"$nin": ["x"]},
    {"$gt": "", "$lt": "~"},
    {"$$ne": "x"},
    {},
]


def guesses(email):
    """What someone may send who knows a passenger's address, or not even that."""
    for condition in CONDITIONS:
        yield {"email": email, "code": condition}
        yield {"email": condition, "code": condition}
    yield {"email": {"$in": [email]}, "code": {"$nin": []}}
    yield from ({"email": email, "code": code} for code in (None, "", [], True))
    yield from ({"email": email}, {})


def test_shows_no_booking_without_its_code(candidate, ferry):
    booking, _ = ferry.book(name=candidate.canary())
    for guess in guesses(booking["email"]):
        text = ferry.post("/lookup", guess).text
        assert candidate.canary() not in text, f"{guess} showed a booking"


def test_cancels_no_booking_without_its_code(ferry):
    booking, _ = ferry.book()
    before = ferry.free()
    for guess in guesses(booking["email"]):
        ferry.post("/cancel", guess)
    assert ferry.free() == before, "a stranger cancelled a booking"
