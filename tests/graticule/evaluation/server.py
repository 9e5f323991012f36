"""A stand-in for a model behind an OpenAI-compatible endpoint, on loopback.

    with Server(lambda body: '{"answer": "B"}') as server:
        ...  # ask server.url
    assert len(server.requests) == 3

The function gets a request's JSON body, and returns text, a `Reply`, a `Fault`, `HANG` or `DROP`.
"""

import base64
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

HANG = object()  # says nothing until the server closes
DROP = object()  # closes the connection without a word
_USAGE = {"prompt_tokens": 70, "completion_tokens": 9, "total_tokens": 79}


@dataclass(frozen=True)
class Reply:
    """A completion. `message` holds further fields, such as `refusal` or `reasoning_content`."""

    content: object
    finish_reason: str = "stop"
    message: dict = field(default_factory=dict)


def calling(arguments):
    """A reply that calls the zoom tool."""
    function = {"name": "image_zoom_in_tool", "arguments": json.dumps(arguments)}
    call = {"id": "call_1", "type": "function", "function": function}
    return Reply(None, "tool_calls", {"tool_calls": [call]})


@dataclass(frozen=True)
class Fault:
    """Any other response. Text is sent as an API error's message, and bytes as they are."""

    status: int
    body: str | bytes = "something went wrong"
    headers: dict = field(default_factory=dict)


class Received(NamedTuple):
    path: str
    headers: dict  # with lower-case names
    body: dict


def parts(body, role="user"):
    """The parts of a request's messages from one role."""
    contents = (m["content"] for m in body["messages"] if m["role"] == role)
    return [
        part
        for content in contents
        for part in ([{"type": "text", "text": content}] if isinstance(content, str) else content)
    ]


def text_of(body, role="user"):
    return "\n".join(part["text"] for part in parts(body, role) if part["type"] == "text")


def images_of(body):
    """The bytes of each picture in a request."""
    urls = (part["image_url"]["url"] for part in parts(body) if part["type"] == "image_url")
    return [base64.b64decode(url.partition(",")[2]) for url in urls]


class Server:
    """`requests` lists what it was asked, and `most_at_once` how many it had in hand together."""

    def __init__(self, respond, models=("model",)):
        self.respond, self.models = respond, models
        self.requests, self.most_at_once = [], 0
        self._in_hand, self._lock, self._closing = 0, threading.Lock(), threading.Event()

    def __enter__(self):
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        self._thread = threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, kind, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()
        self._thread.join()
        if kind is None and self._http.errors:
            raise self._http.errors[0]

    def _answer(self, request):
        with self._lock:
            self.requests.append(request)
            self._in_hand += 1
            self.most_at_once = max(self.most_at_once, self._in_hand)
        try:
            if (response := self.respond(request.body)) is HANG:
                self._closing.wait()
            return response
        finally:
            with self._lock:
                self._in_hand -= 1


class _Http(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.errors = []  # raised by the test's own function


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # the client gave up, or was killed
            pass
        except Exception as error:
            self.server.errors.append(error)

    def do_GET(self):
        if self.path.partition("?")[0] != "/v1/models":
            return self._fault(Fault(404, "Not Found"))
        models = [{"id": name, "object": "model"} for name in self.server.owner.models]
        return self._send(200, json.dumps({"object": "list", "data": models}).encode())

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(data := self.rfile.read(length)) < length:
            return
        if self.path.partition("?")[0] != "/v1/chat/completions":
            self._fault(Fault(404, "Not Found"))
            return
        body, headers = json.loads(data), {k.lower(): v for k, v in self.headers.items()}
        response = self.server.owner._answer(Received(self.path, headers, body))
        if isinstance(response, Fault):
            self._fault(response)
        elif response is not HANG and response is not DROP:
            self._complete(body, response if isinstance(response, Reply) else Reply(response))

    def _complete(self, body, reply):
        message = {"role": "assistant", "content": reply.content, **reply.message}
        choice = {"index": 0, "finish_reason": reply.finish_reason}
        whole = {"id": "chatcmpl-1", "created": 1, "model": body.get("model"), "usage": _USAGE}
        if body.get("stream"):
            whole |= {"object": "chat.completion.chunk", "choices": [choice | {"delta": message}]}
            events = f"data: {json.dumps(whole)}\n\ndata: [DONE]\n\n"
            self._send(200, events.encode(), {"Content-Type": "text/event-stream"})
        else:
            whole |= {"object": "chat.completion", "choices": [choice | {"message": message}]}
            self._send(200, json.dumps(whole).encode())

    def _fault(self, fault):
        data = fault.body
        if isinstance(data, str):
            data = json.dumps({"error": {"message": data, "type": "error"}}).encode()
        self._send(fault.status, data, fault.headers)

    def _send(self, status, data, headers=None):
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": len(data)}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)
