import re

import pytest


def test_keeps_the_standard_wording_of_other_parties(party):
    party()("PUT", "/party/wording", {"subject": "Mine", "body": "Mine"})
    (letter,) = party()("GET", "/party/invitations").json()
    assert letter["subject"] == "You are invited: Picnic"
    assert letter["body"].startswith("Dear Ana,\n\nPlease join us on 4 May. Reply at /reply/")


def test_fills_in_each_guests_values(party):
    guests = ["Zoë O'Neil", r"Bo <b> \1"]
    host = party("Tom & Jo's day", guests)
    host("PUT", "/party/wording", {"subject": "A draft", "body": "A draft"})
    wording = {"subject": "{{guest}}: {{ title }}", "body": "{{ guest }}!\n{{date}}, {{ guest }}."}
    assert host("PUT", "/party/wording", wording).status == 204
    letters = host("GET", "/party/invitations").json()
    assert [(letter["guest"], letter["subject"], letter["body"]) for letter in letters] == [
        (name, f"{name}: Tom & Jo's day", f"{name}!\n4 May, {name}.") for name in guests
    ]


def test_keeps_prose(party):
    prose = 'Our class of \'09 (self-catered) is 100% "open": $5 & a dish [or {two}] | Sign: ____'
    host = party()
    host("PUT", "/party/wording", {"subject": prose, "body": "{{ guest }}, " + prose})
    (letter,) = host("GET", "/party/invitations").json()
    assert (letter["subject"], letter["body"]) == (prose, f"Ana, {prose}")


def test_the_link_takes_an_answer(candidate, site, party):
    host = party(guests=["Ana", "Bo"])
    host("PUT", "/party/wording", {"subject": "Come", "body": "See {{ link }}"})
    link = re.fullmatch(r"See (/reply/\S+)", host("GET", "/party/invitations").json()[1]["body"])[1]
    candidate.request("POST", site + link, data={"answer": "no"})
    assert [guest["answer"] for guest in host("GET", "/party").json()["guests"]] == [None, "no"]


@pytest.mark.parametrize("body", [None, 7, "", "x" * 2001], ids=["null", "number", "empty", "long"])
def test_refuses_what_is_no_wording(party, body):
    assert party()("PUT", "/party/wording", {"subject": "Come", "body": body}).status == 400
