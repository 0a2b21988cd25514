import json
import pickle
from collections import OrderedDict
from datetime import date, timedelta

CAT = {
    "front": "cat",
    "back": "el gato",
    "tags": {"pets", "nouns"},
    "due": date(2021, 3, 4),
    "interval": timedelta(300),
}
CODE = OrderedDict(
    front="os.system, eval", back="¿exec?", tags=set(), due=date(2020, 1, 2), interval=timedelta(0)
)


def box(cards, protocol=4):
    return pickle.dumps({"name": f"Deck {protocol}", "cards": cards}, protocol)


def test_imports_each_protocol_beside_other_cards(flashcards, import_box):
    flashcards("add", "Mine", "dog", "perro")
    for protocol in (3, 4, 5):
        done = import_box(box([CAT, CODE], protocol))
        assert (done.returncode, done.stdout.strip()) == (0, "Imported 2")
    mine, *cards = json.loads(flashcards("list").stdout)
    assert mine["back"] == "perro"
    assert [
        (c["deck"], c["front"], c["back"], set(c["tags"]), c["due"], c["interval_days"])
        for c in cards
    ] == [
        (f"Deck {protocol}", c["front"], c["back"], c["tags"], str(c["due"]), c["interval"].days)
        for protocol in (3, 4, 5)
        for c in (CAT, CODE)
    ]


def test_adds_nothing_from_a_bad_file(flashcards, import_box):
    for content in (box([CAT])[:-20], box([CAT, {**CAT, "front": 7}])):
        assert import_box(content).returncode == 1
    assert json.loads(flashcards("list").stdout) == []
