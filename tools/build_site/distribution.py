"""A Pyodide distribution, in a folder or at a web address."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_LOCK,
    PYODIDE_PYTHON_VERSION,
)

OFFICIAL = PYODIDE_CDN_URL
Entry = dict[str, Any]  # one package in Pyodide's lock file


class Distribution:
    def __init__(self, place: str) -> None:
        self.is_remote = place.startswith(("https://", "http://"))
        self.url = place.rstrip("/") if self.is_remote else Path(place).resolve().as_uri()
        lock = json.loads(self.read(PYODIDE_LOCK))
        self.info: dict[str, str] = lock["info"]
        self.packages: dict[str, Entry] = lock["packages"]
        if not self.info["python"].startswith(f"{PYODIDE_PYTHON_VERSION}."):
            raise ValueError(
                f"it has Python {self.info['python']}, and JupyterLite needs "
                f"{PYODIDE_PYTHON_VERSION}"
            )

    def read(self, name: str) -> bytes:
        with urlopen(f"{self.url}/{name}", timeout=60) as response:
            return response.read()

    def read_package(self, entry: Entry) -> bytes:
        data = self.read(entry["file_name"])
        if sha256(data).hexdigest() != entry["sha256"]:
            raise ValueError(f"{entry['file_name']} does not match Pyodide's lock file.")
        return data
