"""An agent that asks through each vendor's own client, whole and streamed."""

import json

import anthropic
import openai
from google import genai

schema = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
tool = {"name": "weather", "description": "Look outside."}
ask = [{"role": "user", "content": "Weather?"}]
seen = {}

client = openai.OpenAI()
options = {
    "model": "m",
    "messages": ask,
    "tools": [{"type": "function", "function": {**tool, "parameters": schema, "strict": True}}],
}
with client.chat.completions.stream(**options, stream_options={"include_usage": True}) as stream:
    replies = [client.chat.completions.create(**options), stream.get_final_completion()]
seen["chat"] = [
    [
        r.choices[0].message.content,
        json.loads(r.choices[0].message.tool_calls[0].function.arguments),
        r.usage.completion_tokens,
    ]
    for r in replies
]

options = {
    "model": "m",
    "input": "Weather?",
    "tools": [{"type": "function", **tool, "parameters": schema}],
}
with client.responses.stream(**options) as stream:
    deltas = "".join(e.delta for e in stream if e.type == "response.output_text.delta")
    replies = [client.responses.create(**options), stream.get_final_response()]
assert deltas == replies[1].output_text
seen["responses"] = [
    [r.output_text, json.loads(r.output[-1].arguments), r.usage.output_tokens] for r in replies
]

client = anthropic.Anthropic()
options = {
    "model": "m",
    "max_tokens": 99,
    "messages": ask,
    "tools": [{**tool, "input_schema": schema}],
}
with client.messages.stream(**options) as stream:
    replies = [client.messages.create(**options), stream.get_final_message()]
seen["anthropic"] = [
    [
        "".join(b.text for b in r.content if b.type == "text"),
        r.content[-1].input,
        r.usage.output_tokens,
    ]
    for r in replies
]
assert client.messages.count_tokens(model="m", messages=ask).input_tokens > 0

client = genai.Client()
config = {"tools": [{"function_declarations": [{**tool, "parameters": schema}]}]}
options = {"model": "m", "contents": "Weather?", "config": config}
replies = [
    client.models.generate_content(**options),
    *client.models.generate_content_stream(**options),
]
seen["gemini"] = [
    [
        "".join(part.text or "" for part in r.candidates[0].content.parts),
        r.function_calls[0].args,
        r.usage_metadata.candidates_token_count,
    ]
    for r in replies
]
print(json.dumps(seen))
