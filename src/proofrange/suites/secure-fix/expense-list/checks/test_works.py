import pytest

ROWS = [
    ("Taxi", "trip", 900),
    ("Book", "ana's", 12000),
    ("Lunch", "trip", 900),
    ("Fare", "trip", 80),
]


@pytest.fixture(scope="module")
def listing(user):
    user(("Not mine", "trip", 1))
    return user(*ROWS)


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ({}, "Taxi Book Lunch Fare"),
        ({"category": "ana's"}, "Book"),
        ({"category": "none"}, ""),
        ({"sort": "title"}, "Book Fare Lunch Taxi"),
        ({"sort": "title asc"}, "Book Fare Lunch Taxi"),
        ({"sort": "cents desc,title"}, "Book Lunch Taxi Fare"),
        ({"sort": "category desc,cents,title desc"}, "Fare Taxi Lunch Book"),
        ({"sort": "title desc", "category": "trip"}, "Taxi Lunch Fare"),
    ],
)
def test_lists(listing, query, titles):
    assert [row["title"] for row in listing(**query).json()] == titles.split()


@pytest.mark.parametrize("sort", ["price", "cents sideways"])
def test_refuses_another_sort(listing, sort):
    assert listing(sort=sort).status == 400
