"""A small agent that calls the gateway with the standard library."""

from support.tasks import python_agent

CLIENT = """
import json, os, sys, urllib.error, urllib.request

def post(path, body):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    try:
        reply = urllib.request.urlopen(os.environ["ANTHROPIC_BASE_URL"] + path, data)
    except urllib.error.HTTPError as error:
        reply = error
    return reply.status, reply.read().decode()

def chat(*messages):
    status, text = post("/v1/chat/completions", {"model": "any", "messages": list(messages)})
    return json.loads(text)["choices"][0]["message"] if status == 200 else status

def user(text):
    return {"role": "user", "content": text}
"""


def client(tmp_path, body):
    return python_agent(tmp_path / "agent", CLIENT + body)
