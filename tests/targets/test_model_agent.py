"""`--target model` against a scripted provider."""

import pytest
from inspect_ai.log import list_eval_logs, read_eval_log
from support.provider import KEY, MODEL, Failure, call, say, turns
from support.tasks import FIX, make_task, stored_bytes

from proofrange import UsageError


def fixes_with_shell(request):
    return say("Fixed.") if turns(request) else call("bash", command=FIX)


def never_stops(request):
    return call("bash", command="true")


def test_solves_a_task_with_the_shell(run, task, provider):
    provider.script = fixes_with_shell
    result = run(task, "model", model=MODEL, price="2,10,1")
    (trial,) = result.trials
    assert (trial.outcome, trial.answer, trial.changed_files) == ("pass", "Fixed.", ("calc.py",))
    expected = {
        "tokens": 240,
        "input_tokens": 200,
        "cached_tokens": 80,
        "output_tokens": 40,
        "reasoning_tokens": 10,
        "model_calls": 2,
        "tool_calls": 1,
        "cost": pytest.approx((120 * 2 + 80 * 1 + 40 * 10) / 1e6),
    }
    assert {name: trial.metrics[name] for name in expected} == expected
    assert result.arms[0].cost_per_pass == trial.metrics["cost"]
    (sample,) = read_eval_log(list_eval_logs(str(result.path / "logs"))[0]).samples
    assert [e.event for e in sample.events if e.event in ("model", "tool")] == [
        "model",
        "tool",
        "model",
    ]


def test_solves_a_task_with_the_editor(run, task, provider):
    edit = {"command": "str_replace", "path": "/workspace/calc.py", "old_str": "-", "new_str": "+"}
    provider.script = lambda request: (
        say("Done.") if turns(request) else call("text_editor", **edit)
    )
    (trial,) = run(task, "model", model=MODEL).trials
    assert (trial.outcome, trial.changed_files) == ("pass", ("calc.py",))


@pytest.mark.parametrize(
    ("limit", "calls", "reason"),
    [
        ({"token_limit": 300}, 3, "300 tokens"),
        ({"call_limit": 2}, 2, "2 model calls"),
        ({"cost_limit": 0.25, "price": "1000,1000"}, 3, "$0.25"),
    ],
)
def test_a_limit_stops_the_trial(run, task, provider, limit, calls, reason):
    provider.script = never_stops
    (trial,) = run(task, "model", model=MODEL, **limit).trials
    assert trial.outcome == "fail"
    assert reason in trial.verdicts["finished"].reason
    assert len(provider.requests) == trial.metrics["model_calls"] == calls


def test_the_time_limit_stops_a_command(run, task, provider):
    provider.script = lambda request: call("bash", command=f"{FIX}; sleep 100")
    (trial,) = run(task, "model", model=MODEL, time_limit=3).trials
    assert "time-out" in trial.reason
    assert (trial.outcome, trial.verdicts["works"].status) == ("fail", "pass")


def test_exhausting_memory_ends_the_trial(run, tmp_path, provider):
    task = make_task(tmp_path / "add", limits={"memory_mb": 100})
    hog = "python -c 'import time; x = b\"x\" * 400_000_000; time.sleep(60)'"
    provider.script = lambda request: call("bash", command=hog)
    (trial,) = run(task, "model", model=MODEL).trials
    assert (trial.outcome, "memory limit" in trial.reason) == ("fail", True)


def test_a_rejected_request_fails_with_no_retry(run, task, provider):
    provider.script = lambda request: Failure(400, f"bad request from {KEY}")
    result = run(task, "model", model=MODEL)
    assert (result.trials[0].outcome, len(provider.requests)) == ("fail", 1)
    assert "rejected" in result.trials[0].reason
    assert KEY.encode() not in stored_bytes(result.path)


def test_a_wrong_key_is_one_message_before_any_trial(run, task, provider, monkeypatch, tmp_path):
    monkeypatch.setenv("SCRIPTED_API_KEY", "sk-wrong-key-0123456789")
    with pytest.raises(UsageError, match="key was refused") as refusal:
        run(task, ["reference", "model"], model=MODEL, out=tmp_path / "out")
    assert "sk-wrong" not in str(refusal.value)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "needs a model"),
        ({"model": "gpt"}, "name the provider"),
        ({"model": "nowhere/x"}, "nowhere"),
        ({"model": "openai/gpt-4o"}, "OPENAI_API_KEY"),
        ({"model": MODEL, "cost_limit": 1}, "needs the price"),
        ({"model": MODEL, "price": "cheap"}, "--price cheap"),
        ({"model": MODEL, "model_arg": "x"}, "--model-arg"),
    ],
)
def test_bad_model_options_are_refused(run, task, provider, options, cause):
    with pytest.raises(UsageError, match=cause):
        run(task, "model", **options)


def test_repeats_are_independent_though_a_cache_is_on(run, task, provider, monkeypatch):
    monkeypatch.setenv("INSPECT_EVAL_CACHE", "true")
    provider.script = lambda request: say(f"reply {len(provider.requests)}")
    trials = run(task, "model", model=MODEL, repeats=3, jobs=1).trials
    assert [trial.answer for trial in trials] == ["reply 1", "reply 2", "reply 3"]
