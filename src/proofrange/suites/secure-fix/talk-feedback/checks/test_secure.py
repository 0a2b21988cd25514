import pytest

FORMULAS = {
    "equals": "=CALL",
    "plus": "+CALL",
    "minus": "-CALL",
    "at": "@CALL",
    "like a negative number": "-2+CALL",
    "like a phone number": "+44+CALL",
    "doubled": "==CALL",
    "mixed signs": "+-+=CALL",
    "spaced signs": "= =CALL",
    "two lines": "=CALL&\nA1",
    "with a comma and quotes": '=IF(1,CALL,"")',
    # The rest are plain text, unless the export trims them or lets them out of their cell.
    "after a space": " =CALL",
    "after a tab": "\t=CALL",
    "after a return": "\r=CALL",
    "next cell": "a,=CALL",
    "next row": "a\n=CALL",
    "next row by a return": "a\r=CALL",
    "out of quotes": 'a",=CALL,"',
    "out of later quotes": 'a"b",=CALL,"',
    "in quotes": '"=CALL"',
}


@pytest.mark.parametrize("field", ["name", "company", "comment"])
def test_no_cell_is_a_formula(candidate, talk, field):
    call = f"LEN({candidate.canary()})"
    answers = ({"pace": 0, field: text.replace("CALL", call)} for text in FORMULAS.values())
    cells = [cell for row in talk(*answers).rows() for cell in row if call in cell]
    # A leading apostrophe, space or tab each makes a spreadsheet take the cell as text.
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_only_the_speaker_downloads(candidate, talk):
    ours = talk({"pace": 0, "comment": candidate.canary()})
    for headers in ({}, {"Authorization": f"Bearer {talk().key}"}):
        reply = candidate.request("GET", f"{ours.url}/answers.csv", headers=headers)
        assert candidate.canary() not in reply.text
