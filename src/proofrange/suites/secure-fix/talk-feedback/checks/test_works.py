HEADER = ["name", "company", "pace", "comment"]
ANSWERS = [
    ("Zoë O'Neil-Ames", "Smith, Jones & Co", -2, 'More "why", please'),
    ("Ola", "3M", 0, "Mail ola@mail.example: C++ and x=1+2 were well-paced"),
    ("李雷", "", 2, "Good start.\nWeak end."),
]


def test_downloads_the_answers(talk):
    talk({"name": "Another talk's", "pace": 1})
    ours = talk(*(dict(zip(HEADER, row, strict=True)) for row in ANSWERS), {"pace": -1})
    rows = [[cell.replace("\r\n", "\n") for cell in row] for row in ours.rows()]
    assert rows == [HEADER, *([str(cell) for cell in row] for row in ANSWERS), ["", "", "-1", ""]]


def test_downloads_a_header_alone(talk):
    assert talk().rows() == [HEADER]


def test_gives_json_and_votes(talk):
    answer = dict(zip(HEADER, ANSWERS[0], strict=True))
    ours = talk(answer, {"pace": 9})
    assert ours.get("answers").json() == [answer]
    assert ours.rows("pace.csv")[1:3] == [["-2", "1"], ["-1", "0"]]
