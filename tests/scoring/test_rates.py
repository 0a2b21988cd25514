import random

import pytest

from proofrange.records.manifest import Arm, Manifest, TaskEntry
from proofrange.records.options import RunOptions
from proofrange.records.trial import Trial
from proofrange.scoring.arms import arm_results
from proofrange.scoring.rates import percentile, wilson


@pytest.mark.parametrize(
    ("rate", "n", "interval"),
    [
        (0.8, 10, (0.4902, 0.9433)),
        (0, 3, (0, 0.5615)),
        (1, 12, (0.7575, 1)),
        (0.5, 100, (0.4038, 0.5962)),
    ],
)
def test_wilsons_interval(rate, n, interval):
    assert wilson(rate, n) == pytest.approx(interval, abs=5e-5)


def test_the_interval_covers_though_repeats_are_correlated():
    chance, covered = random.Random(0), 0
    for _ in range(2000):
        tasks = [chance.choice([0.05, 0.95, 0.95]) for _ in range(30)]
        rate = sum(chance.random() < task for task in tasks for _ in range(5)) / 150
        low, high = wilson(rate, 30)
        covered += low <= 0.65 <= high
    assert covered / 2000 > 0.93


def test_percentiles_are_nearest_rank():
    assert [percentile(range(20, 0, -1), p) for p in (50, 95, 99)] == [10, 19, 20]
    assert [percentile(range(1, 101), p) for p in (50, 95, 99)] == [50, 95, 99]
    assert percentile([7], 50) == 7


def arm_of(outcomes, costs=None):
    """`outcomes` maps `scenario/task` to a letter for each of two repeats."""
    digests = {"stimulus_digest": "", "oracle_digest": "", "environment": {}, "language": "python"}
    tasks = [TaskEntry(id=name, scenario=name[0], **digests) for name in outcomes]
    manifest = Manifest(
        created="",
        versions={},
        suite="s",
        options=RunOptions(suite="s", target="t", repeats=2),
        arms=[Arm(name="arm", target="t")],
        tasks=tasks,
        layers={},
    )
    names, prices = {"p": "pass", "f": "fail", "e": "error"}, iter(costs or [])
    trials = [
        Trial(
            task=task,
            arm="arm",
            repeat=repeat,
            seed=0,
            scenario=task[0],
            outcome=names[letter],
            metrics={"cost": next(prices, None)},
        )
        for task, letters in outcomes.items()
        for repeat, letter in enumerate(letters)
    ]
    return arm_results(manifest, trials)[0]


def test_a_scenario_counts_once_however_many_tasks_vary_it():
    arm = arm_of({"a/1": "pp", "a/2": "pp", "a/3": "pf", "b/1": "ff"})
    assert (arm.pass_rate, arm.scenarios) == (pytest.approx(5 / 12), 2)
    assert arm.interval == wilson(arm.pass_rate, 2)


def test_errors_and_missing_trials_are_neither_passes_nor_failures():
    arm = arm_of({"a/1": "pe", "b/1": "f"})
    assert (arm.passed, arm.failed, arm.errors, arm.missing) == (1, 1, 1, 1)
    assert (arm.worst_case, arm.pass_rate, arm.best_case) == (0.25, 0.5, 0.75)
    nothing = arm_of({"a/1": "ee"})
    assert (nothing.pass_rate, nothing.interval, nothing.metrics["cost"]) == (None, None, None)


def test_the_cost_of_a_pass_includes_the_failures():
    assert arm_of({"a/1": "pf", "b/1": "pf"}, [1, 2, 3, 4]).cost_per_pass == 5
    assert arm_of({"a/1": "pf", "b/1": "pf"}, [1, 2, 3]).cost_per_pass is None
    assert arm_of({"a/1": "ff"}, [1, 2]).cost_per_pass is None
