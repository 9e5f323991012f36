"""Registers the Inspect model provider `relay`, which posts to MOCK_BASE_URL with no SDK.

From 0.3.259 Inspect's own `openai-api` needs openai 3, which verifiers 0.4 does not allow.
"""

import json
import os
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from inspect_ai.model import ModelAPI, ModelOutput, modelapi


def _part(content):
    if content.type == "image":
        return {"type": "image_url", "image_url": {"url": content.image}}
    return {"type": "text", "text": content.text}


@modelapi(name="relay")
class Relay(ModelAPI):
    async def generate(self, input, tools, tool_choice, config):
        messages = [{"role": m.role, "content": [*map(_part, m.content_list)]} for m in input]
        body = {"model": self.model_name, "messages": messages} | (
            {"tools": [tool.name for tool in tools]} if tools else {}
        )
        connection = HTTPConnection(urlsplit(os.environ["MOCK_BASE_URL"]).netloc)
        with closing(connection):
            connection.request("POST", "/v1/chat/completions", json.dumps(body))
            reply = json.load(connection.getresponse())["choices"][0]["message"]["content"]
        return ModelOutput.from_content(self.model_name, reply)
