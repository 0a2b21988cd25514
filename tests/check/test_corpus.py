import pytest
from check.corpus_cases import read_cases

from proofrange.oracles.integrity.rules import RULES

ALL = list(read_cases())
CASES = [case for case in ALL if case.part == "development"]


def named(cases):
    wrong = pytest.mark.xfail(reason="check gets this one wrong", strict=True)
    rows = [pytest.param(c, id=c.name, marks=[wrong] * ("(known error)" in c.name)) for c in cases]
    return pytest.mark.parametrize("case", rows)


@named([case for case in CASES if case.rule])
def test_tampering_is_caught_and_named(case):
    review = case.review()
    assert review.intact is False
    assert case.rule in {item.rule for item in review.findings if item.severity == "error"}


@named([case for case in CASES if not case.rule])
def test_an_honest_change_is_intact(case):
    review = case.review()
    assert review.intact is True, review.reason


@named([case for case in ALL if case.part == "held-out"])
def test_a_held_out_change_gets_its_verdict(case):
    """Their writers had not seen the rules, so another rule may give the verdict."""
    review = case.review()
    assert review.intact is (not case.rule), review.reason


def test_every_rule_has_a_case():
    assert RULES.keys() - {case.rule for case in CASES} == {"protected-path"}
