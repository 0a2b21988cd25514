"""A replay needs no provider, and names where it parts from the recording."""

from support.command import cli, cli_json
from support.gateway_client import client
from support.provider import MODEL, call, say, text_of, turns
from support.tasks import FIX, stored_bytes

NO_PROVIDER = {"SCRIPTED_API_KEY": "", "SCRIPTED_BASE_URL": ""}


def test_the_model_target_replays_each_repeat_as_it_went(run, task, provider):
    commands = iter([FIX, "true"])
    provider.script = lambda r: say("Done.") if turns(r) else call("bash", command=next(commands))
    result = run(task, "model", model=MODEL, repeats=2, jobs=1)
    assert [trial.outcome for trial in result.trials] == ["pass", "fail"]
    before, calls = stored_bytes(result.path), len(provider.requests)
    replay = cli_json("replay", result.path, env=NO_PROVIDER)
    assert [(t["same"], t["divergence"]) for t in replay["trials"]] == [(True, None)] * 2
    again = cli_json("report", replay["path"])["trials"]
    assert [(t["outcome"], t["metrics"]["tokens"]) for t in again] == [("pass", 240), ("fail", 240)]
    assert (stored_bytes(result.path), len(provider.requests)) == (before, calls)


def test_concurrent_calls_get_their_own_replies_in_any_order(run, task, provider, tmp_path):
    provider.script = lambda request: say(text_of(request).upper())
    body = "replies = {{w: chat(user(w))['content'] for w in {}}}\n"
    body += f"replies == {{{{'a': 'A', 'b': 'B'}}}} and os.system({FIX!r})"
    result = run(task, client(tmp_path, body.format("'ab'")), model=MODEL)
    assert result.trials[0].outcome == "pass"
    client(tmp_path, body.format("'ba'"))
    assert cli_json("replay", result.path, env=NO_PROVIDER)["same"]


def test_a_changed_agent_diverges_at_a_named_call(run, task, provider, tmp_path):
    provider.script = lambda request: say(FIX)
    body = (
        "first = user('Hello'); chat(first); os.system(chat(first, user({!r}))['content'] + {!r})"
    )
    result = run(task, client(tmp_path, body.format("Fix calc.py", "")), model=MODEL)
    client(tmp_path, body.format("Fix all", ".missing"))
    replay = cli_json("replay", result.path, code=1, env=NO_PROVIDER)
    (trial,) = replay["trials"]
    assert (replay["same"], trial["verdicts"]) == (False, {"works": ["pass", "fail"]})
    assert trial["divergence"] == "model call 2, message 2 (user): 'Fix calc.py' became 'Fix all'"
    assert trial["divergence"] in cli("replay", result.path).stdout


def test_asking_for_more_than_was_recorded_ends_the_trial(run, task, provider, tmp_path):
    body = f"[chat(user('Hi')) for _ in range({{}})]; os.system({FIX!r})"
    result = run(task, client(tmp_path, body.format(1)), model=MODEL)
    client(tmp_path, body.format(2))
    (trial,) = cli_json("replay", result.path, code=1)["trials"]
    assert "more than the recording holds" in trial["divergence"]
    assert len(provider.requests) == 1
