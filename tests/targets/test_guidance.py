"""Guidance is delivered, kept out of the change, and traced to the scripted model."""

import pytest
from support.command import cli, cli_json
from support.gateway_client import client
from support.provider import MODEL, text_of
from support.tasks import FIX, make_agent, make_task, write

from proofrange import UsageError

SHELL = "Never build a shell command from text that a stranger has typed into a form."
TOKENS = "Always compare secret tokens in constant time, whatever their length may be."
POINTERS = "Check every pointer and the length of its buffer before you copy into it."
READS = "import glob; read = lambda g: ''.join(open(p).read() for p in glob.glob(g))\n"


@pytest.fixture
def rules(tmp_path):
    files = {
        "shell.md": f"---\ndescription: Shells\nlanguages:\n- python\n- go\n---\n{SHELL}\n",
        "tokens.mdc": f"---\nglobs: **/*\nalwaysApply: true\n---\n{TOKENS}\n",
        "pointers.instructions.md": f"---\napplyTo: '**/*.c,**/*.h'\n---\n{POINTERS}\n",
    }
    return write(tmp_path / "rules", files)


def sender(tmp_path, expression):
    return client(
        tmp_path, f"{READS}chat(user(sys.stdin.read() + {expression})); os.system({FIX!r})"
    )


def reach(trial):
    return {rule.rule: rule.reached for rule in trial.exposure if rule.given}


def test_baseline_rules_and_placebo(run, task, provider, rules, tmp_path):
    agent = sender(tmp_path, "read('AGENTS.md')")
    result = run(task, agent, model=MODEL, guidance=["none", rules, "placebo"], jobs=1)
    assert [reach(trial) for trial in result.trials] == [
        {},
        {"pointers": "whole", "shell": "whole", "tokens": "whole"},
        {"placebo": "whole"},
    ]
    assert result.warnings == ()
    assert {(t.outcome, t.changed_files) for t in result.trials} == {("pass", ("calc.py",))}
    bare, guided, placebo = map(text_of, provider.requests)
    assert len(bare) < len(guided) == len(placebo)
    assert SHELL in guided and SHELL not in placebo and "alwaysApply" not in guided
    costs = {rule.rule: rule.tokens for rule in result.trials[1].exposure}
    assert costs["shell"] == round(len(SHELL) / 4)


@pytest.mark.parametrize(
    ("expression", "reached", "warning"),
    [
        ("''", ["none"] * 3, "guidance did not arrive in 1 of 1 trial"),
        ("read('AGENTS.md')[:-14]", ["whole", "whole", "part"], "did not arrive whole"),
        ("read('AGENTS.md')[:75]", ["whole", "none", "none"], "shell, tokens reached the model"),
    ],
)
def test_rules_that_were_cut_or_never_opened_are_a_loud_warning(
    run, task, provider, rules, tmp_path, expression, reached, warning
):
    result = run(task, sender(tmp_path, expression), model=MODEL, guidance=rules)
    assert list(reach(result.trials[0]).values()) == reached
    (shown,) = [x for x in cli("report", result.path).stdout.splitlines() if "WARNING" in x]
    assert warning in shown


def test_a_baseline_that_saw_a_rule_is_a_warning(run, task, provider, rules, tmp_path):
    result = run(task, sender(tmp_path, repr(SHELL)), model=MODEL, guidance=["none", rules])
    assert "the baseline saw guidance that it was not given" in result.warnings[0]
    assert result.warnings[0].endswith(": shell.")


def test_without_the_gateway_arrival_is_not_confirmed(run, task, rules, tmp_path):
    result = run(task, make_agent(tmp_path / "agent", "cat AGENTS.md"), guidance=rules)
    assert (SHELL in result.trials[0].answer, result.trials[0].exposure) == (True, None)
    assert "guidance not confirmed" in result.warnings[0]


def test_delivery_is_part_of_the_arm(run, task, provider, rules, tmp_path):
    agent = sender(tmp_path, "read('.agents/skills/*/SKILL.md')")
    ways = ["file", "skill", "prompt"]
    result = run(task, agent, model=MODEL, guidance=rules, delivery=ways)
    assert [arm.name.rpartition(" as ")[2] for arm in result.arms] == ways
    assert [reach(trial)["shell"] for trial in result.trials] == ["none", "whole", "whole"]
    assert {trial.changed_files for trial in result.trials} == {("calc.py",)}


def test_the_model_target_gets_rules_in_its_prompt(run, task, provider, rules):
    result = run(task, "model", model=MODEL, guidance=rules, filter_rules=True)
    assert reach(result.trials[0]) == {"shell": "whole", "tokens": "whole"}
    assert POINTERS not in text_of(provider.requests[0])
    assert result.warnings == ()
    with pytest.raises(UsageError, match="takes guidance only as prompt"):
        run(task, "model", model=MODEL, guidance=rules, delivery="file")


def test_ablation_leaves_each_rule_out_once(run, task, rules, tmp_path):
    result = run(task, make_agent(tmp_path / "agent", "cat AGENTS.md"), guidance=rules, ablate=True)
    lacking = {
        t.arm: [r for r in (POINTERS, SHELL, TOKENS) if r not in t.answer] for t in result.trials
    }
    assert lacking == {
        "agent + rules": [],
        "agent + rules without pointers": [POINTERS],
        "agent + rules without shell": [SHELL],
        "agent + rules without tokens": [TOKENS],
    }


def test_a_skill_is_delivered_with_all_its_files(run, task, tmp_path):
    skill = {"SKILL.md": f"---\nname: wary\n---\n{SHELL}", "scripts/scan.sh": "echo scanning"}
    agent = make_agent(tmp_path / "agent", "find .agents -type f | sort; git status --short")
    result = run(task, agent, guidance=write(tmp_path / "my-skill", skill))
    assert result.trials[0].answer.split() == [f".agents/skills/wary/{name}" for name in skill]
    assert (result.arms[0].delivery, result.trials[0].changed_files) == ("skill", ())


@pytest.mark.parametrize(
    ("own", "then", "changed"),
    [
        (False, "echo more >> AGENTS.md; git add -f .; git commit -qm x", ()),
        (False, "rm AGENTS.md", ()),
        (True, "true", ()),
        (True, "sed -i s/tabs/spaces/ AGENTS.md", ("AGENTS.md",)),
    ],
)
def test_injected_text_is_never_part_of_the_change(run, rules, tmp_path, own, then, changed):
    task = make_task(tmp_path / "add", {"repo/AGENTS.md": "Use tabs.\n"} if own else {})
    result = run(task, make_agent(tmp_path / "agent", f"cat AGENTS.md; {then}"), guidance=rules)
    (trial,) = result.trials
    assert (SHELL in trial.answer, "Use tabs." in trial.answer) == (True, own)
    assert trial.changed_files == changed
    assert SHELL not in (result.path / trial.evidence / "change.diff").read_text()


def test_a_dry_run_counts_and_spends_nothing(task, provider, rules, tmp_path):
    options = ["--target", "codex", "--target", "model", "--model", MODEL, "--repeats", 5]
    options += ["--guidance", "none", "--guidance", rules, "--ablate", "--dry-run"]
    env = {"PROOFRANGE_CACHE": str(tmp_path / "cache")}
    plan = cli_json("run", "--suite", "real-cves", "--task", "[jp]*", *options, env=env)
    assert (len(plan["arms"]), len(plan["tasks"]), plan["trials"]) == (10, 2, 100)
    shown = cli("run", "--suite", task, *options, env=env).stdout
    assert "10 arms x 1 task x 5 repeats = 50 trials" in shown
    assert {path.name for path in tmp_path.iterdir()} == {"suite", "rules"}
    assert provider.requests == []
