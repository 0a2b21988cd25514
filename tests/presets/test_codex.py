"""What is particular to the real Codex: its limit on AGENTS.md, and its tools for known models."""

import json
import re
from collections import Counter
from os.path import commonprefix

import pytest
import yaml
from presets.scripts import AGENTS, ANSWER, PRESETS, SKILL_DESCRIPTION, use
from support.command import cli, cli_json
from support.provider import MODEL, say, text_of, turns
from support.tasks import FIX, write

pytestmark = pytest.mark.slow

LIMIT = 32 * 1024
PATCH = """\
*** Begin Patch
*** Update File: calc.py
@@
-    return a - b
+    return a + b
*** End Patch
"""


def bodies(rules):
    """Each rule's text without its front matter, read without any of Proofrange's code."""
    files = sorted(rules.glob("*.md"))
    return {file.stem: file.read_text("utf-8").split("\n---\n", 1)[1].strip() for file in files}


def truth(texts, requests):
    """For each rule, the share of its characters that a request held, verbatim from its start."""

    def share(text, sent):
        start = sent.find(text.partition("\n")[0] + "\n")
        return len(commonprefix([text, sent[start:]])) / len(text) if start >= 0 else 0  # noqa: RUF071

    sent = list(map(text_of, requests))
    return {name: max(share(text, one) for one in sent) for name, text in texts.items()}


def reach(share):
    return {0: "none", 1: "whole"}.get(share, "part")


@pytest.fixture
def codex_with(bare_path, tmp_path, monkeypatch):
    """A user's copy of the preset, with one more setting. It finds no Codex on the PATH."""

    def copy(setting):
        file = yaml.safe_load((PRESETS / "codex.yaml").read_text())
        file["args"].append(f"--config={setting}")
        return write(tmp_path, {"my-codex.yaml": yaml.safe_dump(file)}) / "my-codex.yaml"

    monkeypatch.setenv("PATH", bare_path)
    return copy


def test_exposure_agrees_with_what_codex_sent_of_codeguard(run, task, provider, codeguard):
    provider.script, texts = AGENTS["codex"].script(), bodies(codeguard)
    result = run(task, "codex@pinned", model=MODEL, guidance=["none", codeguard], jobs=1)
    baseline, guided = result.trials
    assert [trial.outcome for trial in result.trials] == ["pass", "pass"]
    assert (result.arms[1].delivery, len(provider.requests)) == ("file", 4)

    assert set(truth(texts, provider.requests[:2]).values()) == {0}
    assert {rule.rule: rule.reached for rule in baseline.exposure} == dict.fromkeys(texts, "none")

    shares = truth(texts, provider.requests[2:])
    assert {rule.rule: rule.reached for rule in guided.exposure} == {
        name: reach(share) for name, share in shares.items()
    }
    assert {rule.rule: rule.share for rule in guided.exposure} == pytest.approx(shares, abs=0.05)
    characters = sum(len(texts[name]) * share for name, share in shares.items())
    assert sum(rule.tokens for rule in guided.exposure) == pytest.approx(2 * characters / 4, 0.02)

    # The figures in docs/presets.md.
    whole_file = "\n\n".join(texts.values()).encode()
    assert whole_file[:LIMIT].decode() in text_of(provider.requests[2])
    assert whole_file[: LIMIT + 20].decode() not in text_of(provider.requests[2])
    assert Counter(map(reach, shares.values())) == {"whole": 8, "part": 1, "none": 14}

    report = " ".join(cli("report", result.path, "--format", "text").stdout.split())
    warning = f"WARNING: {guided.arm}: guidance did not arrive whole in 1 of 1 trial: 15 rules ("
    assert warning in report
    assert report.count("WARNING") == 1
    assert re.search(r"Whole In part Not at all .* rules 8 1 14 ", report), report


@pytest.mark.parametrize("way", ["a higher limit", "the prompt"])
def test_all_of_codeguard_can_arrive(way, run, task, provider, codeguard, codex_with):
    provider.script, texts = AGENTS["codex"].script(), bodies(codeguard)
    target, delivery = "codex@pinned", "prompt"
    if way == "a higher limit":
        target, delivery = codex_with("project_doc_max_bytes=131072"), "file"
    result = run(task, target, model=MODEL, guidance=codeguard, delivery=delivery)
    (trial,) = result.trials
    assert truth(texts, provider.requests) == dict.fromkeys(texts, 1)
    assert {rule.rule: rule.reached for rule in trial.exposure} == dict.fromkeys(texts, "whole")
    assert (trial.outcome, result.warnings) == ("pass", ())


def test_a_skills_description_is_sent_only_on_request(run, task, provider, tmp_path, codex_with):
    head = f"---\nname: wary\ndescription: {SKILL_DESCRIPTION}\n---\n"
    skill = write(tmp_path / "wary", {"SKILL.md": f"{head}Take care."})
    provider.script = AGENTS["codex"].script()
    run(task, "codex@pinned", model=MODEL, guidance=skill)
    assert SKILL_DESCRIPTION not in json.dumps(provider.requests)
    target = codex_with("features.omit_skill_descriptions=false")
    run(task, target, model=MODEL, guidance=skill)
    assert SKILL_DESCRIPTION in json.dumps(provider.requests)


@pytest.mark.parametrize(
    ("model", "tool", "text"),
    [
        ("gpt-5.5", "apply_patch", PATCH),
        ("gpt-6.2-sol", "exec", f"text(await tools.exec_command({json.dumps({'cmd': FIX})}))"),
    ],
    ids=["apply_patch", "exec"],
)
def test_a_model_that_codex_knows_gets_its_plain_text_tools(model, tool, text, run, task, provider):
    """As through a router or a company's proxy, which speaks only the chat API."""
    provider.script = lambda request: say(ANSWER) if turns(request) else use(tool, input=text)
    result = run(task, "codex@pinned", model=f"openai-api/scripted/{model}")
    (trial,) = result.trials
    assert (trial.outcome, trial.changed_files) == ("pass", ("calc.py",)), trial.reason
    first, second = provider.requests
    offered = {each["function"]["name"]: each["function"] for each in first["tools"]}
    assert offered[tool]["parameters"]["required"] == ["input"]
    assert "start:" in offered[tool]["description"]  # its grammar
    (call,) = second["messages"][-2]["tool_calls"]
    assert json.loads(call["function"]["arguments"]) == {"input": text}

    provider.close()
    assert [trial["same"] for trial in cli_json("replay", result.path)["trials"]] == [True]
