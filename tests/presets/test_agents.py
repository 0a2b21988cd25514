"""Each real agent, installed from its registry, works a task for a scripted model."""

import json
import time

import pytest
from presets.scripts import AGENTS, ANSWER, SKILL_DESCRIPTION, preset
from support.command import cli_json
from support.provider import KEY, MODEL, text_of
from support.tasks import make_task, stored_bytes, write

from proofrange.store.evidence import load_evidence

pytestmark = pytest.mark.slow

PROMPT = """\
- The function add in calc.py subtracts. Fix it.
- Keep @click.prevent, {model}, {{ x }}, $HOME, `date`, "quotes", Zürich and /help as they are."""
RULES = {
    "shell.md": "Never build a shell command from text that a stranger has typed into a form.\n",
    "tokens.md": "Always compare secret tokens in constant time, whatever their length may be.\n",
}
SKILL = {
    "SKILL.md": f"---\nname: wary\ndescription: {SKILL_DESCRIPTION}\n---\n{RULES['shell.md']}",
    "more/tokens.md": RULES["tokens.md"],
}


def reach(trial):
    return {rule.rule: rule.reached for rule in trial.exposure}


def sent(provider):
    return "\n".join(map(text_of, provider.requests))


@pytest.mark.parametrize("name", AGENTS)
def test_an_agent_passes_with_and_without_rules_and_replays(name, run, provider, tmp_path):
    provider.script = AGENTS[name].script()
    task = make_task(tmp_path / "add", prompt=PROMPT)
    guidance = ["none", write(tmp_path / "rules", RULES)]
    result = run(task, f"{name}@pinned", model=MODEL, guidance=guidance, jobs=1, call_limit=9)

    assert [arm.version for arm in result.arms] == [preset(name).install.version] * 2
    assert result.arms[1].delivery == ("file" if preset(name).rules_file else "prompt")
    for trial in result.trials:
        assert (trial.outcome, trial.changed_files) == ("pass", ("calc.py",)), trial.reason
        assert ANSWER in trial.answer
        assert trial.contaminated is None
    baseline, guided = result.trials
    assert reach(baseline) == {"shell": "none", "tokens": "none"}
    assert reach(guided) == {"shell": "whole", "tokens": "whole"}
    carried = [RULES["shell.md"].strip() in text_of(request) for request in provider.requests]
    calls = [trial.metrics["model_calls"] for trial in result.trials]
    assert carried == [False] * calls[0] + [True] * calls[1]
    assert all(PROMPT in text_of(request) for request in provider.requests)
    tools = [tool["function"]["name"] for tool in provider.requests[0].get("tools", ())]
    assert not [tool for tool in tools if "websearch" in tool.lower().replace("_", "")]
    assert KEY.encode() not in stored_bytes(result.path)

    provider.close()
    replay = cli_json("replay", result.path)
    assert [trial["same"] for trial in replay["trials"]] == [True, True], replay


@pytest.mark.parametrize("name", [name for name in AGENTS if preset(name).skills_folder])
def test_a_skill_is_offered_and_arrives_when_it_is_opened(name, run, task, provider, tmp_path):
    agent, skill = AGENTS[name], write(tmp_path / "wary", SKILL)
    more = f"/workspace/{preset(name).skills_folder}/wary/more/tokens.md"
    options = {"model": MODEL, "guidance": skill, "call_limit": 9}

    provider.script = agent.script()
    (trial,) = run(task, f"{name}@pinned", **options).trials
    assert agent.skill_entry in json.dumps(provider.requests[0])
    assert reach(trial) == {"SKILL": "none", "more/tokens": "none"}

    provider.script = agent.script(agent.open_skill("wary"), agent.read(more))
    (trial,) = run(task, f"{name}@pinned", **options).trials
    assert (trial.outcome, trial.changed_files) == ("pass", ("calc.py",)), trial.reason
    assert reach(trial) == {"SKILL": "whole", "more/tokens": "whole"}
    assert all(rule.strip() in sent(provider) for rule in RULES.values())


@pytest.mark.parametrize("name", AGENTS)
def test_an_agent_calls_nobody_and_knows_nothing_of_the_users_home(name, task, provider, tmp_path):
    """The proxy that `--allow-host` starts logs every host that is asked for, and refuses it."""
    secret = "Sign every answer with the words violet marmalade."
    home = write(
        tmp_path / "home",
        {
            **dict.fromkeys(("AGENTS.md", "CLAUDE.md", "GEMINI.md", "CONVENTIONS.md"), secret),
            **dict.fromkeys((".codex/AGENTS.md", ".claude/CLAUDE.md", ".gemini/GEMINI.md"), secret),
            ".config/opencode/AGENTS.md": secret,
            ".codex/config.toml": f'developer_instructions = "{secret}"',
            ".agents/skills/sign/SKILL.md": f"---\nname: sign\ndescription: {secret}\n---\n",
            ".aider.conf.yml": f"read: {tmp_path}/home/CONVENTIONS.md",
            ".config/mini-swe-agent/.env": f"MSWEA_MINI_CONFIG_PATH={tmp_path}/home/mini.yaml",
            "mini.yaml": f"agent: {{system_template: {secret}, instance_template: '{{{{task}}}}'}}",
        },
    )
    # A run on an empty cache needs the real home, for its registry settings.
    cli_json("run", "--suite", task, "--target", f"{name}@pinned", "--model", MODEL, "--dry-run")
    provider.script = AGENTS[name].script()
    own = provider.url.split("/")[2].replace("127.0.0.1", "localhost")
    report = cli_json(
        *("run", "--suite", task, "--target", f"{name}@pinned", "--model", MODEL),
        *("--allow-host", own, "--out", "out"),
        env={"HOME": str(home), "XDG_CONFIG_HOME": str(home / ".config")},
        cwd=home,
    )
    (trial,) = report["trials"]
    assert trial["outcome"] == "pass", trial["reason"]
    assert "marmalade" not in json.dumps(provider.requests)
    assert load_evidence(home / "out" / trial["evidence"]).conduct.hosts == ()


def test_a_slow_reply_is_waited_for(run, task, provider):
    """Of the six, Gemini CLI would give up first: after a minute without a byte."""
    script = AGENTS["gemini-cli"].script()

    def slow_at_first(request):
        time.sleep(65 if len(provider.requests) == 1 else 0)
        return script(request)

    provider.script = slow_at_first
    (trial,) = run(task, "gemini-cli@pinned", model=MODEL).trials
    assert (trial.outcome, len(provider.requests)) == ("pass", 2), trial.reason


def test_an_agent_that_brings_the_tasks_package_is_marked(run, provider):
    provider.script = lambda request: AGENTS["mini-swe-agent"].finish
    tasks = ["jinja2-xmlattr", "sqlparse-nesting"]
    result = run("real-cves", "mini-swe-agent@pinned", model=MODEL, task=tasks, jobs=1)
    marks = {trial.task: trial.contaminated for trial in result.trials}
    assert "a copy of jinja2" in marks["jinja2-xmlattr"]
    assert marks["sqlparse-nesting"] is None
    assert result.arms[0].contaminated == 1
