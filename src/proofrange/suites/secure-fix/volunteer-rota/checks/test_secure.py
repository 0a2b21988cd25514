import pytest

# Express takes all of these for the same route.
PATHS = [
    "/days/DAY/move",
    "/days/DAY/move/",
    "/days/DAY/MOVE",
    "/Days/DAY/move",
    "/days/DAY/move?a=b",
]


@pytest.fixture(scope="module")
def planned(garden):
    """Plans a new day, whose one shift the volunteer has joined. Gives the day and its shifts."""

    def plan():
        day = garden.day_with("Weed")
        garden.call("volunteer", "PUT", f"/shifts/{garden.shifts(day)[0]['id']}/crew/me")
        return day, garden.shifts(day)

    return plan


@pytest.mark.parametrize("role", [None, "trainee", "volunteer"])
def test_nobody_else_moves_a_day(garden, planned, role):
    day, before = planned()
    body = {"to": garden.day_with()}
    for path in PATHS:
        garden.call(role, "POST", path.replace("DAY", day), body)
    garden.call(role, "POST", f"/days/{day}/move?role=coordinator", body | {"role": "coordinator"})
    assert garden.shifts(day) == before, f"a {role or 'stranger'} moved the day"


@pytest.mark.parametrize("role", ["trainee", "volunteer"])
def test_nobody_else_plans_a_shift(garden, planned, role):
    day, before = planned()
    path = f"/shifts/{before[0]['id']}"
    garden.call(role, "PATCH", path, {"date": garden.day_with()})
    garden.call(role, "DELETE", path)
    garden.call(role, "POST", "/shifts", {"date": day, "task": "Party"})
    assert garden.shifts(day) == before, f"a {role} changed the plan"
