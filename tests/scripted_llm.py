"""An OpenAI-compatible server on loopback that fails on cue. Real replies come from ``llama_url``.

``server.script(reply('{"a": 1}'), status(429), hang())`` queues answers; the last one repeats.
A plain string or dict stands for ``reply`` of it. ``server.requests`` holds the bodies received.
"""

import json
import threading
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def raw(body, code=200, headers=()):
    def answer(handler):
        data = body.encode()
        handler.send_response(code)
        for name, value in {"Content-Type": "application/json", **dict(headers)}.items():
            handler.send_header(name, value)
        handler.send_header("Content-Length", str(len(data)))
        handler.end_headers()
        handler.wfile.write(data)

    return answer


def reply(content, finish_reason="stop", refusal=None):
    text = json.dumps(content) if isinstance(content, dict) else content
    message = {"role": "assistant", "content": text, "refusal": refusal}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    completion = {"id": "1", "object": "chat.completion", "created": 0, "model": "scripted"}
    return raw(json.dumps({**completion, "choices": [choice]}))


def status(code, message="scripted failure"):
    return raw(json.dumps({"error": {"message": message}}), code, {"Retry-After-Ms": "1"})


def hang():
    return lambda handler: handler.server.closing.wait()


def trickle():
    """Send a byte at a time for ever, so that no limit on a single read is ever reached."""

    def answer(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", "application/json")
        handler.end_headers()
        try:
            while not handler.server.closing.wait(0.02):
                handler.wfile.write(b" ")
        except OSError:
            handler.server.hung_up.set()

    return answer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.requests.append(body)
            answer = server.answers.pop(0) if len(server.answers) > 1 else server.answers[0]
        with suppress(OSError):
            answer(self)

    def log_message(self, *_):
        pass


class ScriptedLlm(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        # A port may come round again, and the client remembers what each URL refused.
        self.url = f"http://127.0.0.1:{self.server_port}/{uuid.uuid4().hex}/v1"
        self.requests = []
        self.answers = [status(500, "nothing was scripted")]
        self.lock = threading.Lock()
        self.closing = threading.Event()
        self.hung_up = threading.Event()

    def script(self, *answers):
        self.answers = [answer if callable(answer) else reply(answer) for answer in answers]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
