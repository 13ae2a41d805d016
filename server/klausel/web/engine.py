"""The app as the extension's engine calls it, in Pyodide: with no socket, one request at a time."""

import gc
import json

from werkzeug.test import Client

from klausel.analysis import Models
from klausel.install.extension import DEMO_FOLDER, DEMO_TERMS
from klausel.web.app import create_app


class Engine:
    def __init__(self, models: Models) -> None:
        self._client = Client(create_app(models), use_cookies=False)

    def answer(self, path: str, content_type: str, body: bytes) -> tuple[int, str]:
        """The status and the JSON that the server would send."""
        with self._client.post(path, content_type=content_type, data=body) as response:
            return response.status_code, response.get_data(as_text=True)

    def rehearse(self) -> None:
        """Imports and compiles what is otherwise left until its first use, so that a memory snapshot holds it."""
        self._post("/v1/taxonomy", {})
        for name in DEMO_TERMS:
            html = (DEMO_FOLDER / name).read_text(encoding="utf-8")
            report = self._post("/v1/analyze", {"html": html, "country": "DE"})
            self._post("/v1/merge", {"reports": [report, report]})
            self._post("/v1/suggestions", {"report": report})
        anchor = {"href": "https://shop.example/agb", "label": "AGB", "consent": True}
        self._post("/v1/links", {"url": "https://shop.example/checkout", "anchors": [anchor]})
        gc.collect()
        gc.freeze()

    def _post(self, path: str, body: object) -> object:
        status, answer = self.answer(path, "application/json", json.dumps(body).encode())
        if status != 200:
            raise RuntimeError(f"{path}: {answer}")
        return json.loads(answer)
