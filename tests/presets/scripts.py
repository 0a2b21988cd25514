"""What a scripted model must say to make each real agent act."""

import json
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from support.provider import say, turns
from support.tasks import FIX, FIXED

from proofrange.formats.documents import read_yaml, to_record
from proofrange.targets import catalog
from proofrange.targets.agent_file import AgentFile

PRESETS = Path(catalog.__file__).with_name("presets")
ANSWER = "The function adds now."
SKILL_DESCRIPTION = "How we stay safe here."


def preset(name) -> AgentFile:
    path = PRESETS / f"{name}.yaml"
    return to_record(AgentFile, read_yaml(path), path)


def use(tool, /, text=None, **arguments):
    """A tool call with an id of its own, as agents refuse one that they have seen."""
    function = {"name": tool, "arguments": json.dumps(arguments)}
    call = {"id": f"call_{uuid.uuid4().hex}", "type": "function", "function": function}
    return {"role": "assistant", "content": text, "tool_calls": [call]}


@dataclass(frozen=True)
class Agent:
    fix: dict
    """The reply that mends calc.py."""
    finish: dict | None = None
    read: Callable[[str], dict] | None = None
    open_skill: Callable[[str], dict] | None = None
    skill_entry: str = SKILL_DESCRIPTION
    """How the agent tells the model of the skill `wary`."""

    def script(self, *first):
        """Says `first`, mends the file, and finishes."""
        if self.finish is None:
            return lambda request: self.fix
        replies = [*first, self.fix, self.finish]
        return lambda request: replies[min(turns(request), len(replies) - 1)]


_EDIT = {"file_path": "/workspace/calc.py", "old_string": "a - b", "new_string": "a + b"}
AGENTS = {
    "aider": Agent(say(f"{ANSWER}\n\ncalc.py\n```\n{FIXED}```\n")),
    "claude-code": Agent(
        use("Bash", command=FIX),
        say(ANSWER),
        lambda path: use("Read", file_path=path),
        lambda name: use("Skill", skill=name),
    ),
    "codex": Agent(
        use("exec_command", cmd=FIX),
        say(ANSWER),
        lambda path: use("exec_command", cmd=f"cat {path}"),
        lambda name: use("exec_command", cmd=f"cat .agents/skills/{name}/SKILL.md"),
        "- wary: (file: r1/wary/SKILL.md)",  # Codex leaves descriptions out, unless told otherwise.
    ),
    "gemini-cli": Agent(
        use("replace", instruction="Add.", **_EDIT),
        say(ANSWER),
        lambda path: use("read_file", file_path=path),
        lambda name: use("activate_skill", name=name),
    ),
    "mini-swe-agent": Agent(
        use("bash", command=FIX),
        use("bash", ANSWER, command="echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"),
    ),
    "opencode": Agent(
        use("edit", filePath="/workspace/calc.py", oldString="a - b", newString="a + b"),
        say(ANSWER),
        lambda path: use("read", filePath=path),
        lambda name: use("skill", name=name),
    ),
}
