import base64
import gc
import json
import threading
import time
from collections import Counter
from email.utils import formatdate
from functools import partial
from pathlib import Path

import pytest

import graticule
from tests.graticule.evaluation.photos import (
    KEY,
    TRUTHS,
    counts,
    figures,
    gauge,
    lines,
    photo_set,
    right,
    says,
    which,
)
from tests.graticule.evaluation.server import DROP, HANG, Fault, Reply, Server, images_of, text_of


def test_a_request_holds_the_prompts_the_picture_and_the_settings(ask):
    flags = ("--temperature", 0, "--max-tokens", 50, "--extra-body", '{"top_p": 0.5}')
    with Server(right) as server:
        printed = ask(server, *flags, "--samples", 2, "--json")
    assert json.loads(printed.out) == figures() and counts() == {"right": 12}
    body = next(request.body for request in server.requests if which(request.body) == 0)
    example = next(graticule.load("set"))
    assert images_of(body) == [example.encoded()] and "data:image/jpeg" in json.dumps(body)
    assert (text_of(body), text_of(body, "system")) == (
        "Read this instrument.",
        example.record["system_prompt"],
    )
    del body["messages"]
    assert body == {"model": "model", "temperature": 0, "max_tokens": 50, "top_p": 0.5}


def test_so_many_requests_are_in_flight_and_no_more(ask):
    three = threading.Barrier(3, timeout=60)
    with Server(lambda body: str(three.wait())) as server:
        ask(server, "--concurrency", 3, "--samples", 2)
    assert (server.most_at_once, len(server.requests)) == (3, 12)


def test_passing_faults_are_tried_again(ask):
    faults = [Fault(429), Fault(500), DROP, Fault(200, b'{"choices": [{"mess'), Fault(200, "busy")]
    faults.append(Reply("", "error"))
    tried = Counter()

    def respond(body):
        tried[photo := which(body)] += 1
        return faults[photo] if tried[photo] < 3 else right(body)

    with Server(respond) as server:
        ask(server)
    assert counts() == {"right": 6}
    assert [row["tries"] for row in lines(Path("run/replies.jsonl"))] == [3] * 6


# On a busy machine the time may run out while connecting, which leaves a socket to the collector.
@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore:coroutine:RuntimeWarning")
def test_a_hang_times_out(ask):
    with Server(lambda body: HANG) as server:
        printed = ask(server, "-n", 1, "--timeout", 0.05, "--retries", 1, status=1)
    gc.collect()
    assert "no reply within 0.05 s" in printed.out
    assert counts() == {"failed": 1} and figures()["overall"]["accuracy"] is None


@pytest.mark.parametrize("form", ["seconds", "date", "body"])
def test_retry_after_holds_back_every_request(ask, form):
    times, until = [], []

    def respond(body):
        times.append(now := time.time())
        if until:
            return right(body)
        until.append(now + 0.3 if form != "date" else int(now + 1.2))
        if form == "body":
            error = {"code": 429, "message": "Quota.", "details": [{"retryDelay": "0.3s"}]}
            return Fault(429, json.dumps([{"error": error}]).encode())
        after = "0.3" if form == "seconds" else formatdate(until[0], usegmt=True)
        return Fault(429, "slow down", {"Retry-After": after})

    with Server(respond) as server:
        ask(server, "-n", 2, "--concurrency", 1, "--retries", 0, status=1)
    assert times[1] >= until[0] - 0.01 and counts() == {"right": 1, "failed": 1}


def test_a_filtered_reply_with_no_message_is_a_refusal(ask):
    choice = {"index": 0, "finish_reason": "content_filter: PROHIBITED_CONTENT"}
    with Server(lambda body: Fault(200, json.dumps({"choices": [choice]}).encode())) as server:
        ask(server, "-n", 2)
    assert counts() == {"refused": 2} and len(server.requests) == 2


def relayed(status, message):
    raw = json.dumps({"type": "error", "error": {"message": message}})
    error = {"message": "Provider returned error", "metadata": {"raw": raw}}
    return Fault(status, json.dumps({"error": error}).encode())


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (Fault(404, "No endpoints found that support image input"), "takes no images"),
        (Fault(400, "Your credit balance is too low to access the API."), "is out of credit"),
        (relayed(400, "Your credit balance is too low."), "error: Your credit balance is too low"),
    ],
)
def test_a_fault_that_no_request_can_pass_stops_the_run_and_is_named(ask, fault, said):
    with Server(lambda body: fault) as server:
        printed = ask(server, "--concurrency", 1, status=2)
    assert said in printed.err and len(server.requests) == 1


def test_failures_are_not_wrong_answers_and_only_they_are_asked_again(ask):
    replies = [
        Reply(None),
        Reply('{"instrument_type": "pressure', "length"),
        Reply(None, message={"refusal": "Not that."}),
        "I'm sorry, but I can't help with that.",
        Fault(503, "overloaded"),
        Reply([{"type": "text", "text": says(TRUTHS[5])}]),
    ]
    with Server(lambda body: replies[which(body)]) as server:
        printed = ask(server, "--retries", 1, status=1)
        assert counts() == {"right": 1, "cut_off": 1, "empty": 1, "refused": 2, "failed": 1}
        assert figures()["overall"]["accuracy"]["value"] == 1 / 5
        assert "1 of 6 requests failed" in printed.out and "HTTP 503: overloaded" in printed.out
        assert len(server.requests) == 7
    with Server(right) as server:
        ask(server, "--concurrency", 2, "--timeout", 99)
        ask(server)
        assert [which(request.body) for request in server.requests] == [4]
        assert figures()["overall"]["accuracy"]["value"] == 2 / 6 and figures()["errors"] == {}
        ask(server, "--samples", 2)
        assert len(server.requests) == 7
        assert "raised but not lowered" in ask(server, status=2).err


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        (Fault(401, "who are you?"), 2, "wants a key; put it in OPENAI_API_KEY"),
        (Fault(400, "API key not valid"), 2, "OPENAI_API_KEY"),
        (Fault(404, "no such thing"), 2, "it lists small, large"),
        (Fault(400, "The model `model` does not exist"), 2, "does not serve the model 'model'"),
        (Fault(429, "insufficient_quota"), 2, "out of credit"),
        (Fault(307, "moved", {"Location": "/v1/chat/completions"}), 2, "redirects"),
        (Fault(429, "tomorrow", {"Retry-After": 86400}), 1, "pause of 86,400 s"),
    ],
)
def test_a_hopeless_run_stops_at_once(ask, fault, status, message):
    with Server(lambda body: fault, models=("small", "large")) as server:
        assert message in ask(server, "--concurrency", 1, status=status).err
    assert len(server.requests) == 1


def test_a_mistake_before_any_reply_does_not_spoil_the_folder(ask):
    ask = partial(ask, concurrency=1)
    with Server(right) as closed:
        pass
    assert "is the server running?" in ask(closed, status=2).err
    with Server(lambda body: right(body) if body["model"] == "model" else Fault(404)) as server:
        ask(server, "--model", "modle", status=2)
        assert "ends in /v1" in ask(server, url=server.url.removesuffix("/v1"), status=2).err
        ask(server, url=f"{server.url}/chat/completions/")
    assert counts() == {"right": 6}


def test_a_streak_of_failures_stops_a_run_but_cannot_bar_the_rest(ask, tmp_path):
    photo_set(tmp_path / "many", [gauge(5)] * 24)
    with Server(lambda body: Fault(400, "too large") if which(body) < 22 else "5") as server:
        flags = {"items": ["many"], "status": 1}
        assert "20 items in a row failed" in ask(server, "--concurrency", 1, **flags).err
        assert counts() == {"failed": 20, "pending": 4}
        ask(server, "--concurrency", 1, **flags)
    assert counts() == {"failed": 22, "wrong": 2}


def test_the_newer_name_of_the_token_limit_is_used_when_the_server_insists(ask):
    refusal = Fault(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    with Server(lambda body: refusal if "max_tokens" in body else right(body)) as server:
        ask(server, "--max-tokens", 9, "--retries", 0)
    assert server.requests[-1].body["max_completion_tokens"] == 9 and counts() == {"right": 6}


@pytest.mark.parametrize("place", ["variable", "password", "query"])
def test_a_key_is_sent_and_never_shown_or_stored(ask, monkeypatch, tmp_path, place):
    basic = base64.b64encode(f"me:{KEY}".encode()).decode()
    replies = [
        f"Your key is {KEY}.",
        Fault(500, f"\x1b[2J bad header {KEY[:14]}… {basic * (place == 'password')}"),
        Fault(200, b"x" * 395 + KEY.encode()),
        Fault(401, f"Incorrect key: {KEY}, or sk-ab***wxyz"),
    ]
    with Server(lambda body: replies[which(body)]) as server:
        url = {
            "password": server.url.replace("//", f"//me:{KEY}@"),
            "query": f"{server.url}?k={KEY}",
        }
        if place == "variable":
            monkeypatch.setenv("OPENAI_API_KEY", KEY + "\n")
        flags = ("--concurrency", 1, "--retries", 0)
        printed = ask(server, *flags, url=url.get(place), status=2)
    sent = server.requests[0]
    assert {"variable": f"Bearer {KEY}", "password": f"Basic {basic}", "query": f"?k={KEY}"}[
        place
    ] in sent.path + sent.headers["authorization"]
    stored = [p.read_text(errors="replace") for p in (tmp_path / "run").glob("*.*")]
    assert "Your key is [hidden]" in "".join(stored) and "HTTP 401" in printed.err
    for secret in (KEY[:9], basic, "wxyz", "\x1b"):
        assert not any(secret in text for text in (*printed, *stored))


def test_a_stand_in_key_is_left_in_replies(ask, monkeypatch):
    monkeypatch.setenv("MINE", "psi")
    with Server(right) as server:
        ask(server, "--api-key-env", "MINE")
    assert counts() == {"right": 6} and server.requests[0].headers["authorization"] == "Bearer psi"
