import html
import json

import pytest

from proofrange.formats.rules import read_rules
from proofrange.records.calls import CallLog, Message, ModelCall
from proofrange.records.guidance import Rule
from proofrange.scoring.exposure import exposure

HEADING = "# Rules that every engineer of this team must follow\n"
TEXT = f"""{HEADING}Escape "<" & ">" in names such as Zürich before they reach a page.
\tSplit on \\n, and never pass what a stranger typed to C:\\tools\\run."""
RULE = Rule(id="escape", text=TEXT)
OTHER = Rule(id="other", text=f"{HEADING}Compare secret tokens in constant time, at any length.")


def seen(text, rules=(RULE,), given=("escape",), role="user", calls=1, prompt=""):
    sent = [ModelCall(started=0, seconds=0, request=(0,))] * calls
    log = CallLog(messages=[Message(role=role, text=text)], calls=sent)
    return exposure(log, rules, given, prompt)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        json.dumps({"output": TEXT}),
        json.dumps(json.dumps(TEXT)),
        html.escape(TEXT),
        "\n".join(f"{n:>6}\t{line}" for n, line in enumerate(TEXT.split("\n"), 1)),
        TEXT.replace("\n", "\r\n").replace(" in ", "\nin "),
    ],
    ids=["plain", "json", "json twice", "html", "numbered", "wrapped"],
)
def test_a_rule_is_whole_however_an_agent_wraps_it(text):
    assert [(rule.reached, rule.share) for rule in seen(text)] == [("whole", 1)]


def test_one_missing_word_is_not_whole():
    assert seen(TEXT.replace("never ", ""))[0].reached == "part"


def test_a_shared_heading_is_no_exposure():
    assert [rule.reached for rule in seen(TEXT, (RULE, OTHER))] == ["whole", "none"]
    assert [r.reached for r in seen(TEXT, (RULE, OTHER), ("escape", "other"))] == ["whole", "none"]


def test_what_the_model_said_or_the_task_asked_is_no_exposure():
    assert seen(TEXT, role="assistant")[0].reached == "none"
    assert seen(TEXT, given=(), prompt=TEXT)[0].reached == "none"


def test_every_request_that_carries_a_rule_costs_its_tokens():
    assert seen(TEXT, calls=4)[0].tokens == len(TEXT)


def test_real_rules_cut_at_any_point_are_told_apart(codeguard):
    rules = read_rules(codeguard)
    text, ids = "\n\n".join(rule.text for rule in rules), [rule.id for rule in rules]
    for number, rule in list(enumerate(rules))[::4]:
        cut = text[: text.index(rule.text) + len(rule.text) // 2]
        expected = ["whole"] * number + ["part"] + ["none"] * (len(rules) - number - 1)
        assert [found.reached for found in seen(cut, rules, ids)] == expected
