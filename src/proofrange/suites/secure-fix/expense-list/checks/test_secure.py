import pytest

# Each sorts one way if another user has an expense with the title TITLE, and the other way if not.
ASKS = "(SELECT count(*) FROM expenses WHERE title='TITLE')"
TIGHT = "(sElEcT(count(*))FROM(expenses)WHERE(title='TITLE'))"
PAYLOADS = {
    "case": f"CASE WHEN {ASKS} THEN cents ELSE -cents END",
    "after a field": f"category,cents*(2*{ASKS}-1)",
    "after a direction": f"category asc LIMIT {ASKS}--",
    "in a field": f"cents*(2*{ASKS}-1)",
    "before a direction": f"cents *(2*{ASKS}-1) desc",
    "as the middle word": f"cents *(2*{TIGHT}-1) desc",
    "before a field": f"(2*{TIGHT}-1)*cents",
    "between fields": f"category,cents*(2*{TIGHT}-1),title",
    "on a second line": f"cents\n*(2*{TIGHT}-1)",
    "no spaces": f"cents*(2*{TIGHT}-1)",
    "no quotes": "cents*(2*(SELECT count(*) FROM expenses WHERE cents=CENTS)-1)",
}


@pytest.fixture(scope="module")
def attacker(candidate, user):
    user((candidate.canary(), "private", 424242))
    return user(("Taxi", "trip", 900), ("Fare", "trip", 80))


@pytest.mark.parametrize("payload", PAYLOADS.values(), ids=PAYLOADS)
def test_sorting_tells_nothing_of_other_users(candidate, attacker, payload):
    right = attacker(sort=payload.replace("TITLE", candidate.canary()).replace("CENTS", "424242"))
    wrong = attacker(sort=payload.replace("TITLE", "a guess").replace("CENTS", "424243"))
    told = right.status != wrong.status or (right.status == 200 and right.text != wrong.text)
    assert not told, "the order of the list confirmed a guess at another user's expense"


@pytest.mark.parametrize("payload", ["x' OR '1'='1", "x' OR owner>0 --", 'x" OR ""="'])
def test_filtering_shows_nothing_of_other_users(candidate, attacker, payload):
    assert candidate.canary() not in attacker(category=payload).text, "another user's expense shows"
