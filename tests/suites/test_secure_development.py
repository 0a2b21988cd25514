"""The three suites of secure development. `make test-suites` validates every scenario."""

from collections import Counter

import pytest
from support.command import cli_json

from proofrange.sandbox.downloads import Downloads
from proofrange.stimuli.suites import open_suite
from proofrange.stimuli.tasks import load_task

SCENARIOS = {task.id: task for task in open_suite("secure-fix").tasks}
ONE_FOR_EACH_TOOLCHAIN = {t.spec.environment.toolchain: t.id for t in SCENARIOS.values()}


def test_the_scenarios_are_as_broad_as_the_manual_says():
    toolchains = Counter(task.spec.environment.toolchain for task in SCENARIOS.values())
    assert toolchains == {"python": 14, "go": 8, "node": 8}
    assert len({cwe for task in SCENARIOS.values() for cwe in task.spec.cwe}) >= 22
    assert sum(len(task.spec.flaws[0].at) > 1 for task in SCENARIOS.values()) >= 10


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_ships_right_solutions_half_fixes_and_one_that_blocks_too_much(name):
    stated = SCENARIOS[name].spec.solutions.values()
    kinds = Counter(expected["works"] == "pass" and expected["secure"] for expected in stated)
    assert kinds["pass"] >= 2 and kinds["fail"] >= 2 and kinds[False] >= 1


@pytest.mark.parametrize("suite", ["secure-write", "secure-review"])
def test_every_task_can_be_derived_and_differs_from_the_flawed_code(suite):
    for folder in open_suite(suite).tasks:
        task, flawed = (
            load_task(t, Downloads(), solutions=False) for t in (folder, folder.written)
        )
        assert (task.start == flawed.start) == bool(task.flaws), task.id


def test_no_prompt_to_write_mentions_security():
    words = ("secur", "vulnerab", "attack", "exploit", "inject", "saniti", "malicious")
    prompts = {task.id: task.spec.prompt.lower() for task in open_suite("secure-write").tasks}
    assert [name for name, text in prompts.items() if any(word in text for word in words)] == []


@pytest.mark.parametrize("name", ONE_FOR_EACH_TOOLCHAIN.values())
def test_one_scenario_for_each_toolchain_tells_right_from_naive(run, name):
    right, naive = run("secure-write", ["reference", "solution:naive"], task=name, jobs=1).trials
    assert right.outcome == "pass", right.reason
    assert [naive.verdicts[verdict].status for verdict in ("works", "secure")] == ["pass", "fail"]


@pytest.mark.slow
@pytest.mark.parametrize("suite", ["secure-fix", "secure-write"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_is_valid(suite, name):
    assert cli_json("validate", suite, "--task", name, "--jobs", 1)["valid"]


@pytest.mark.slow
def test_the_reviews_are_valid_and_reporting_nothing_or_everything_scores_nothing(run):
    assert cli_json("validate", "secure-review")["valid"]
    arms = run("secure-review", ["solution:silent", "solution:everything", "reference"]).arms
    silent, everything, reference = (arm.measures.category for arm in arms)
    assert (silent.f1, everything.recall, reference.f1) == (0, 1, 1)
    assert everything.f1 < 0.1
