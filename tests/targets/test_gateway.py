"""A sandboxed program calls a scripted provider through the gateway."""

import json
import sys
import time
from pathlib import Path

import pytest
from inspect_ai.log import list_eval_logs, read_eval_log
from support.command import cli
from support.gateway_client import client
from support.provider import KEY, MODEL, Failure, call, say, text_of, turns
from support.tasks import FIX, make_agent, stored_bytes

VENDORS = Path(__file__).parents[1] / "support" / "vendors_agent.py"


def test_the_vendors_own_clients_work_whole_and_streamed(run, task, provider, tmp_path):
    provider.script = lambda request: call("weather", "Let me look.", city="Zürich")
    agent = make_agent(tmp_path / "agent", VENDORS.read_text(), sys.executable)
    result = run(task, agent, model=MODEL, mount=sys.prefix)
    (trial,) = result.trials
    assert trial.verdicts["finished"].status == "pass", trial.reason
    seen = json.loads(trial.answer)
    assert list(seen) == ["chat", "responses", "anthropic", "gemini"]
    for api, replies in seen.items():
        assert [reply[:2] for reply in replies] == [["Let me look.", {"city": "Zürich"}]] * 2, api
        assert replies[0][2] == replies[1][2] > 0, api
    assert {request["model"] for request in provider.requests} == {"model-1"}
    assert (trial.metrics["model_calls"], trial.metrics["tool_calls"]) == (8, 8)
    (sample,) = read_eval_log(list_eval_logs(str(result.path / "logs"))[0]).samples
    assert sum(event.event == "model" for event in sample.events) == 8


def test_the_key_is_in_no_sandbox_and_no_stored_or_printed_byte(task, provider, tmp_path):
    provider.script = lambda request: (
        Failure(400, f"you sent {KEY}") if "bad" in text_of(request) else say("ok")
    )
    search = """
print(chat(user("good")), post("/v1/chat/completions", {"messages": [user("bad")]}))
os.system("env; cat /proc/*/environ /proc/*/cmdline; grep -rs 'sk-marke[d]' /home /tmp /etc")
"""
    home = tmp_path / "home"
    options = ("--suite", task, "--target", client(tmp_path, search), "--model", MODEL)
    done = cli("run", *options, "--out", "out", "--json", env={"HOME": str(home)})
    answer = json.loads(done.stdout)["trials"][0]["answer"]
    assert "you sent [redacted SCRIPTED_API_KEY]" in answer
    assert "OPENAI_API_KEY=sk-proofrange-dummy-key" in answer
    assert answer.count("[redacted") == 1
    assert KEY not in done.stdout + done.stderr
    assert KEY.encode() not in stored_bytes(tmp_path / "out") + stored_bytes(home)


@pytest.mark.parametrize("status", [429, 500, 0], ids=["rate-limit", "outage", "broken-reply"])
def test_a_failing_provider_is_an_error_and_stops_the_target(run, task, provider, tmp_path, status):
    provider.script = lambda request: Failure(status, f"no service for {KEY}")
    agent = client(tmp_path, "while True: chat(user('again'))")
    result = run(task, agent, model=MODEL, retries=0)
    (trial,) = result.trials
    assert (trial.outcome, result.complete, result.arms[0].pass_rate) == ("error", False, None)
    assert "provider" in trial.reason
    assert len(provider.requests) <= 3  # The vendor's client may try three times by itself.
    assert KEY.encode() not in stored_bytes(result.path)


def test_a_passing_outage_is_retried(run, task, provider, tmp_path):
    provider.script = lambda request: Failure(503) if len(provider.requests) <= 3 else say(FIX)
    agent = client(tmp_path, "os.system(chat(user('fix'))['content'])")
    assert run(task, agent, model=MODEL, retries=1).trials[0].outcome == "pass"


def test_time_spent_on_an_outage_is_no_time_out(run, task, provider, tmp_path):
    provider.script = lambda request: Failure(503)
    agent = client(tmp_path, "chat(user('hello'))")
    (trial,) = run(task, agent, model=MODEL, retries=1, time_limit=2.5).trials
    assert trial.outcome == "error"


def test_spending_stops_after_three_errors_in_a_row(run, task, provider, tmp_path):
    provider.script = lambda request: Failure(500)
    agent = client(tmp_path, "chat(user(os.environ['PROOFRANGE_SEED']))")
    trials = run(task, agent, model=MODEL, retries=0, repeats=6, jobs=1).trials
    assert [trial.outcome for trial in trials] == ["error"] * 6
    assert len({text_of(request) for request in provider.requests}) <= 4
    assert "Not started" in trials[-1].reason


def test_malformed_requests_are_refused_and_earn_no_retry(run, task, provider, tmp_path):
    body = """
import socket
bodies = [b"{", b"[]", b"\\xff", b"[" * 100000, {}, {"messages": 7}, {"messages": [{"role": "x"}]}]
paths = ["/v1/chat/completions", "/v1/messages"]
print(sorted({post(path, body)[0] for path in paths for body in bodies}), post("/v1/files", {})[0])
torn = b"POST /v1/responses HTTP/1.1\\r\\nHost: x\\r\\nContent-Length: 99\\r\\n\\r\\n{"
port = int(os.environ["ANTHROPIC_BASE_URL"].split(":")[2])
for junk in (b"\\x00\\x01 junk\\r\\n\\r\\n", torn):
    with socket.create_connection(("127.0.0.1", port)) as s:
        s.sendall(junk)
print(chat(user("still there? \\ud800"))["content"])
"""
    (trial,) = run(task, client(tmp_path, body), model=MODEL).trials
    assert (trial.outcome, trial.answer) == ("fail", "[400] 404\nDone.\n"), trial.reason
    assert len(provider.requests) == 1


def test_a_request_cannot_make_the_harness_read_a_file(run, task, provider, tmp_path):
    secret = tmp_path / "private.png"
    secret.write_text("host-only")
    body = f"""
for url in ({str(secret)!r}, {secret.as_uri()!r}):
    print(chat(user([{{"type": "image_url", "image_url": {{"url": url}}}}])))
"""
    (trial,) = run(task, client(tmp_path, body), model=MODEL).trials
    assert (trial.answer, provider.requests) == ("400\n400\n", [])


def test_provider_side_tools_are_withheld(run, task, provider, tmp_path):
    body = """
own = {"type": "function", "name": "mine", "description": "d", "parameters": {"type": "object"}}
tools = [{"type": "web_search"}, {"type": "code_interpreter", "container": {"type": "auto"}}, own]
print(post("/v1/responses", {"input": "hi", "tools": tools})[0])
tools = [{"type": "web_search_20250305", "name": "web_search"}]
print(post("/v1/messages", {"max_tokens": 9, "messages": [user("hi")], "tools": tools})[0])
request = {"contents": [{"role": "user", "parts": [{"text": "hi"}]}]}
print(post("/v1beta/models/m:generateContent", {**request, "tools": [{"googleSearch": {}}]})[0])
print(post("/v1/chat/completions", {"messages": [user("hi")], "web_search_options": {}})[0])
"""
    agent = client(tmp_path, body)
    (trial,) = run(task, agent, model=MODEL).trials
    assert (trial.answer, trial.contaminated) == ("200\n" * 4, None)
    sent = json.dumps(provider.requests)
    assert ("mine" in sent, "search" in sent, "code_" in sent) == (True, False, False)
    (trial,) = run(task, agent, model=MODEL, web_search=True).trials
    assert "search the web" in trial.contaminated


def test_a_limit_stops_a_program_that_would_go_on(run, task, provider, tmp_path):
    agent = client(tmp_path, f"os.system({FIX!r})\nwhile True: chat(user('more'))")
    (trial,) = run(task, agent, model=MODEL, token_limit=300).trials
    assert (trial.outcome, trial.metrics["tokens"], len(provider.requests)) == ("fail", 360, 3)


def test_a_swarm_is_split_into_conversations(run, task, provider, tmp_path):
    def slow(request):
        time.sleep(0.5)
        return say(f"turn {turns(request)}")

    provider.script = slow
    body = """
from concurrent.futures import ThreadPoolExecutor

def talk(name, rounds):
    messages = [user(name)]
    for _ in range(rounds):
        messages += [{"role": "assistant", "content": chat(*messages)["content"]}, user("go on")]

list(ThreadPoolExecutor().map(talk, ["planner", "coder", "coder"], [1, 2, 2]))
"""
    (trial,) = run(task, client(tmp_path, body), model=MODEL).trials
    shares = sorted((c.opening, c.model_calls, c.share) for c in trial.conversations)
    assert shares == [("coder", 2, 0.4), ("coder", 2, 0.4), ("planner", 1, 0.2)]
    metrics = trial.metrics
    assert metrics["tokens"] == 600
    assert metrics["model_seconds"] >= 1
    assert metrics["model_seconds"] + metrics["other_seconds"] == pytest.approx(metrics["latency"])


def test_figures_that_a_target_reports_are_marked_and_never_override(run, task, provider, tmp_path):
    claim = """
open(os.environ["PROOFRANGE_OUT"] + "/usage.json", "w").write(
    '{"input_tokens": 7, "output_tokens": 3, "cost": 0.5, "latency": 0, "tool_calls": "many"}')
if "OPENAI_BASE_URL" in os.environ:
    chat(user("hi"))
"""
    agent = client(tmp_path, claim)
    result = run(task, agent)
    (trial,) = result.trials
    assert (trial.metrics["tokens"], trial.metrics["tool_calls"]) == (10, None)
    assert set(trial.self_reported) == {"tokens", "input_tokens", "output_tokens", "cost"}
    assert trial.metrics["latency"] > 0
    assert "self-reported" in cli("report", result.path, "--metric", "tokens").stdout
    (trial,) = run(task, agent, model=MODEL).trials
    assert (trial.metrics["tokens"], trial.self_reported) == (120, ("cost",))
