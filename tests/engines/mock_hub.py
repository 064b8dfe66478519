"""A model hub on the loopback interface."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def marian_files(source="en", target="de"):
    return {
        "config.json": b'{"model_type": "marian"}',
        "tokenizer_config.json": json.dumps(
            {"source_lang": source, "target_lang": target}
        ).encode(),
        "source.spm": b"source",
        "target.spm": b"target",
        "vocab.json": b"{}",
        "pytorch_model.bin": b"pickle" * 1000,
        "tf_model.h5": b"unwanted",
    }


def t5_files():
    return {
        "config.json": b'{"model_type": "t5"}',
        "spiece.model": b"pieces",
        "model.safetensors": b"tensors" * 1000,
        "pytorch_model.bin": b"unwanted",
    }


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer()

    def do_GET(self):
        name, body = self.answer()
        if name == self.server.stalls_on:
            self.wfile.write(body[:100])
            self.server.stalled.set()
            self.server.closing.wait()
        else:
            self.wfile.write(body)

    def answer(self):
        repository, _, name = self.path[1:].partition("/resolve/main/")
        self.server.requests.append((self.command, self.path, self.headers["User-Agent"]))
        files = self.server.repositories.get(repository)
        body = (files or {}).get(name, b"")
        self.send_response(403 if files is None else 200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", "c" * 40)
        self.end_headers()
        return name, body

    def log_message(self, *_):
        pass


@contextmanager
def mock_hub(cache, monkeypatch):
    """Serves `.repositories` to this process and its children, and forbids every other name."""
    from huggingface_hub import constants

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.repositories, server.requests, server.stalls_on = {}, [], None
    server.stalled, server.closing = threading.Event(), threading.Event()
    endpoint = f"http://127.0.0.1:{server.server_port}"
    for name, value in (
        ("HF_ENDPOINT", endpoint),
        ("HF_HUB_CACHE", str(cache)),
        ("HF_HUB_OFFLINE", "0"),
        ("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1"),
        ("no_proxy", "127.0.0.1"),
    ):
        monkeypatch.setenv(name, value)
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", endpoint)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cache))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
