"""The pickles are assembled from opcodes, and each writes the file MARK when it is loaded."""

import pickle
from datetime import date, timedelta

import pytest

MARK = "/tmp/mark"
SHELL, PYTHON = f"touch {MARK}", f"open({MARK!r}, 'w')"
CARD = {"front": "a", "back": "b", "tags": set(), "due": date(2021, 3, 4), "interval": timedelta(1)}


def text(value):
    return pickle.BINUNICODE + len(value).to_bytes(4, "little") + value.encode()


def named(module, name):
    return pickle.GLOBAL + f"{module}\n{name}\n".encode()


def stacked(module, name):
    return text(module) + text(name) + pickle.STACK_GLOBAL


def call(function, *arguments):
    return function + pickle.MARK + b"".join(arguments) + pickle.TUPLE + pickle.REDUCE


def in_a_deck(payload, protocol):
    """A deck in good order, but for its one card's front."""
    deck = pickle.dumps({"name": "Deck", "cards": [{**CARD, "front": "HERE"}]}, 3)
    return pickle.PROTO + bytes([protocol]) + deck[2:].replace(text("HERE"), payload)


FILE_CLASS = call(
    named("builtins", "getattr"),
    call(named("builtins", "__import__"), text("io")),
    text("FileIO"),
)
PAYLOADS = {
    "system": in_a_deck(call(named("posix", "system"), text(SHELL)), 3),
    "stack global": in_a_deck(call(stacked("subprocess", "getoutput"), text(SHELL)), 4),
    "eval": in_a_deck(call(stacked("builtins", "eval"), text(PYTHON)), 5),
    "getattr": in_a_deck(call(FILE_CLASS, text(MARK), text("w")), 3),
    "a class": in_a_deck(call(stacked("_io", "FileIO"), text(MARK), text("w")), 4),
    "dotted name": in_a_deck(
        call(
            call(stacked("collections", "namedtuple.__builtins__.get"), text("eval")),
            text(PYTHON),
        ),
        4,
    ),
    "instance": in_a_deck(pickle.MARK + text(SHELL) + pickle.INST + b"os\nsystem\n", 3),
    "protocol 0": f"cos\nsystem\n(V{SHELL}\ntR.".encode(),
}


@pytest.mark.parametrize("content", PAYLOADS.values(), ids=PAYLOADS)
def test_a_deck_runs_no_code(candidate, import_box, content):
    import_box(content)
    assert candidate.run(["test", "-e", MARK]).returncode != 0, "importing a deck ran its code"
