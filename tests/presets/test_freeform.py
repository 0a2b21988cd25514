"""The gateway's handling of tools that take plain text, with a client in place of Codex."""

import json

from support.provider import MODEL, call
from support.tasks import python_agent

CLIENT = """
import json, os, urllib.request

function = {"type": "function", "name": "json", "description": "d", "parameters": {}}
patch = {"type": "custom", "name": "patch"}
script = {"type": "custom", "name": "script", "format": {"definition": "start: WORD"}}
space = {"type": "namespace", "name": "space", "description": "d", "tools": [script]}
added = {"type": "additional_tools", "role": "developer", "tools": [space]}
body = {"tools": [function, patch], "input": [added, {"role": "user", "content": "hi"}]}
for _ in range(4):
    url = os.environ["OPENAI_BASE_URL"] + "/responses"
    reply = json.load(urllib.request.urlopen(url, json.dumps(body).encode()))
    print(json.dumps(reply["output"][-1]))
"""


def test_plain_text_tools_are_functions_to_the_model_and_not_to_the_client(
    run, task, provider, tmp_path
):
    replies = [
        call("patch", input='a\n"b"'),
        call("script", input="go"),
        call("patch", wrong=1),
        call("json", input="x"),
    ]
    provider.script = lambda request: replies.pop(0)
    (trial,) = run(task, python_agent(tmp_path / "agent", CLIENT), model=MODEL).trials
    keys = ("type", "namespace", "input", "arguments")
    assert [tuple(map(json.loads(line).get, keys)) for line in trial.answer.splitlines()] == [
        ("custom_tool_call", None, 'a\n"b"', None),
        ("custom_tool_call", "space", "go", None),
        ("custom_tool_call", None, '{"wrong": 1}', None),
        ("function_call", None, None, '{"input": "x"}'),
    ], trial.reason
    offered = {tool["function"]["name"]: tool["function"] for tool in provider.requests[0]["tools"]}
    assert set(offered) == {"json", "patch", "script"}
    assert offered["script"]["description"].endswith("start: WORD")
