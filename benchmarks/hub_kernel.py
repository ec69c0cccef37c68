"""What a browser says to a kernel: run this cell, move that control."""

import asyncio
import json
import random
import time
import uuid
from typing import Any

from hub_server import PATIENCE
from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from tornado.websocket import WebSocketClientConnection

Json = dict[str, Any]


def other_settings(widget: Json) -> list[Json]:
    """Every change a student could make to a widget: none, unless it is a demo's control."""
    match widget["_model_name"]:
        case "IntSliderModel" | "FloatSliderModel":
            low, step = widget["min"], widget["step"]
            steps = range(round((widget["max"] - low) / step) + 1)
            values = (low + step * count for count in steps)
            return [{"value": v} for v in values if abs(v - widget["value"]) > step / 2]
        case "DropdownModel" | "SelectionSliderModel" | "ToggleButtonsModel":
            indices = range(len(widget["_options_labels"]))
            return [{"index": index} for index in indices if index != widget["index"]]
        case "CheckboxModel":
            return [{"value": not widget["value"]}]
    return []


class Kernel:
    def __init__(self, socket: WebSocketClientConnection) -> None:
        self.socket = socket
        self.session = uuid.uuid4().hex
        self.widgets: dict[str, Json] = {}

    async def send(self, kind: str, content: Json) -> str:
        request = uuid.uuid4().hex
        header = {"msg_id": request, "msg_type": kind, "session": self.session, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        await self.socket.write_message(json.dumps(message | {"channel": "shell"}))
        return request

    async def receive(self) -> Json:
        """The next message, after noting what it says about the widgets."""
        raw = await asyncio.wait_for(self.socket.read_message(), PATIENCE)
        if raw is None:
            raise ConnectionError("the kernel's connection closed")
        message: Json = json.loads(raw) if isinstance(raw, str) else deserialize_binary_message(raw)
        content = message["content"]
        if message["msg_type"] in ("comm_open", "comm_msg"):
            self.widgets.setdefault(content["comm_id"], {}).update(content["data"].get("state", {}))
        return message

    async def wait_for(self, request: str, state: str) -> list[str]:
        """Wait until the kernel is busy with `request`, or idle after it. Return its errors."""
        errors = []
        while True:
            message = await self.receive()
            if message["parent_header"].get("msg_id") == request:
                content = message["content"]
                if message["msg_type"] == "error":
                    errors.append(f"{content['ename']}: {content['evalue']}")
                if content.get("execution_state") == state:
                    return errors

    async def run(self, code: str) -> list[str]:
        content = {"code": code, "silent": False, "stop_on_error": False}
        return await self.wait_for(await self.send("execute_request", content), "idle")

    def demo_controls(self, first_widget: int) -> list[str]:
        """The controls among the widgets made from `first_widget` on, if they have a picture."""
        new = dict(list(self.widgets.items())[first_widget:])
        if not any(widget["_model_name"] == "ImageModel" for widget in new.values()):
            return []
        return [key for key, w in new.items() if other_settings(w) and not w["disabled"]]

    async def move(self, control: str, rng: random.Random) -> tuple[float, float]:
        """Change a control. Return the seconds until the quick picture, and the fine one."""
        change = rng.choice(other_settings(self.widgets[control]))
        self.widgets[control] |= change  # as a browser does; the kernel sends no echo
        data = {"method": "update", "state": change, "buffer_paths": []}
        start = time.perf_counter()
        request = await self.send("comm_msg", {"comm_id": control, "data": data})
        await self.wait_for(request, "busy")  # any earlier picture is not the answer to this move
        await self.next_picture()
        first = time.perf_counter() - start
        await self.next_picture()
        return first, time.perf_counter() - start

    async def next_picture(self) -> None:
        while True:
            message = await self.receive()
            if message["msg_type"] == "comm_msg" and message.get("buffers"):
                return
