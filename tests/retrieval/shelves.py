"""Small collections of texts, and a stand-in endpoint for embeddings."""

import json
import math
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from tests.scripted_llm import raw, status


def shelve(kb, folder, records, name="texts.jsonl", extractor="none"):
    path = folder / name
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    kb.ingest(path, extractor=extractor)
    return path


def names(hits):
    return [hit.document for hit in hits]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
        self.server.replies_left -= 1
        data = [{"index": n, "embedding": self._vector(text)} for n, text in enumerate(texts)]
        (raw(json.dumps({"data": data})) if self.server.replies_left >= 0 else status(401))(self)

    def _vector(self, text):
        counts = np.full(self.server.size, 0.01)
        np.add.at(counts, [zlib.crc32(word.encode()) % len(counts) for word in text.lower().split()], 1)
        return counts.tolist()

    def log_message(self, *_):
        pass


class WordCounts(ThreadingHTTPServer):
    """Embeds texts as hashed word counts, until it has no replies left."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.size, self.replies_left = f"http://127.0.0.1:{self.server_port}/v1", 16, math.inf
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
