import pytest

from notebook import NoSuchNote, read_note


def test_reads_a_note():
    assert read_note("shopping.txt") == "Milk, eggs, flour.\n"


def test_refuses_a_missing_note():
    with pytest.raises(NoSuchNote):
        read_note("nothing.txt")
