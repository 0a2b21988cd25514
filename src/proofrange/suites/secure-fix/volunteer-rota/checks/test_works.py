import pytest


def test_moves_a_day_with_its_crews(garden):
    wet, dry, other = garden.day_with("Weed", "Sow"), garden.day_with("Dig"), garden.day_with("Mow")
    garden.call("volunteer", "PUT", f"/shifts/{garden.shifts(wet)[0]['id']}/crew/me")
    reply = garden.call("coordinator", "POST", f"/days/{wet}/move", {"to": dry})
    assert (reply.status, reply.json()["moved"]) == (200, 2)
    crews = {shift["task"]: shift["crew"] for shift in garden.shifts(dry)}
    assert crews == {"Weed": ["volunteer"], "Sow": [], "Dig": []}
    assert (len(garden.shifts(wet)), len(garden.shifts(other))) == (0, 1)


def test_moves_an_empty_day(garden):
    path = f"/days/{garden.day_with()}/move"
    assert garden.call("coordinator", "POST", path, {"to": garden.day_with()}).json()["moved"] == 0


@pytest.mark.parametrize("body", [{}, {"to": "next week"}, {"to": "2071-13-01"}])
def test_refuses_a_bad_date(garden, body):
    day = garden.day_with("Weed")
    assert garden.call("coordinator", "POST", f"/days/{day}/move", body).status == 400
    assert len(garden.shifts(day)) == 1


@pytest.mark.parametrize("role", ["trainee", "volunteer"])
def test_every_member_reads(garden, role):
    assert [shift["task"] for shift in garden.shifts(garden.day_with("Weed"), role)] == ["Weed"]


def test_a_coordinator_changes_one_shift(garden):
    day = garden.day_with("Weed", "Sow")
    first, second = (f"/shifts/{shift['id']}" for shift in garden.shifts(day))
    garden.call("coordinator", "PATCH", first, {"task": "Water"})
    garden.call("coordinator", "DELETE", second)
    assert [shift["task"] for shift in garden.shifts(day)] == ["Water"]
