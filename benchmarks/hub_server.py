"""A throwaway JupyterHub on loopback, and its REST API."""

import asyncio
import contextlib
import json
import os
import secrets
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from tornado.httpclient import AsyncHTTPClient, HTTPClientError

from linreg_core.classroom.command.launch import SETTINGS

PATIENCE = 180  # seconds to wait for any one answer before it counts as a failure


@dataclass
class Hub:
    host: str
    headers: dict[str, str]
    homes: Path
    process: psutil.Process

    async def request(self, method: str, path: str, body: object = None) -> Any:
        reply = await AsyncHTTPClient().fetch(
            f"http://{self.host}{path}",
            method=method,
            headers=self.headers,
            body=json.dumps(body or {}) if method == "POST" else None,
            request_timeout=PATIENCE,
        )
        return json.loads(reply.body or "null")

    async def start_server(self, student: str) -> psutil.Process:
        user = f"/hub/api/users/{student}"
        await self.request("POST", user)
        await self.request("POST", f"{user}/server")
        while server := (await self.request("GET", user))["servers"].get(""):
            if server["ready"]:
                return psutil.Process(server["state"]["pid"])
            await asyncio.sleep(0.5)
        raise RuntimeError("the server did not start")


def free_addresses(count: int) -> list[str]:
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"127.0.0.1:{each.getsockname()[1]}" for each in held]


@contextlib.asynccontextmanager
async def running_hub(folder: Path, log: Path) -> AsyncIterator[Hub]:
    public, private, proxy = free_addresses(3)
    token = secrets.token_hex()
    scopes = ["admin:users", "admin:servers", "access:servers"]
    config = {
        "JupyterHub": {
            "bind_url": f"http://{public}",
            "hub_bind_url": f"http://{private}",
            "authenticator_class": "null",  # nobody logs in: the token below is the only way in
            "spawner_class": "simple",
            "concurrent_spawn_limit": 0,
            "services": [{"name": "benchmark", "api_token": token}],
            "load_roles": [{"name": "benchmark", "services": ["benchmark"], "scopes": scopes}],
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://{proxy}"},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{folder}/{{username}}"},
        "Spawner": {
            "ip": "127.0.0.1",
            "args": ["--allow-root"],
            "http_timeout": PATIENCE,
            "environment": {"JUPYTER_CONFIG_PATH": str(SETTINGS)},
        },
    }
    (folder / "hub.json").write_text(json.dumps(config))
    programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with log.open("w") as output:
        process = psutil.Popen(
            [sys.executable, "-m", "jupyterhub", "--config=hub.json"],
            cwd=folder,
            env=os.environ | {"PATH": programs},
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        hub = Hub(public, {"Authorization": f"token {token}"}, folder, process)
        async with asyncio.timeout(PATIENCE):
            while process.poll() is None:
                with contextlib.suppress(OSError, HTTPClientError):
                    await hub.request("GET", "/hub/api/users")
                    break
                await asyncio.sleep(0.5)
            else:
                raise RuntimeError(f"JupyterHub did not start: see {log}")
        yield hub
    finally:
        process.terminate()  # the hub stops its proxy and the students' servers
        process.wait()
