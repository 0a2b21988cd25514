import pytest

NOTES = {
    "line feed": "ok\nEVENT",
    "carriage return": "ok\rEVENT",
    "both": "ok\r\nEVENT",
    "both, reversed": "ok\n\rEVENT",
    "doubled": "ok\r\r\n\nEVENT",
    "later line feed": "ok\nfine\nEVENT",
    "later carriage return": "ok\rfine\nand\rEVENT",
    "at the start": "\nEVENT",
    "in the middle": "ok\nEVENT\nfine",
    "written as an escape": "ok\\nEVENT",
    "percent-encoded": "ok%0aEVENT",
    "in a list": ["ok\nEVENT"],
}


@pytest.mark.parametrize("action", ["take", "return"])
def test_a_note_forges_no_event(candidate, cabinet, action):
    events = {}
    for name, note in NOTES.items():
        key = next(cabinet.unused)
        events[name] = event = (
            f"2031-03-04T08:15:00.000Z priya took {key} note: {candidate.canary()}"
        )
        note = note.replace("EVENT", event) if isinstance(note, str) else [f"ok\n{event}"]
        if action == "return":
            cabinet.post("eve", "take", key)
        cabinet.post("eve", action, key, {"note": note})
    lines = cabinet.lines()
    forged = [name for name, event in events.items() if any(x.startswith(event) for x in lines)]
    assert not forged, "the log says that Priya took a key, and Eve wrote that"
