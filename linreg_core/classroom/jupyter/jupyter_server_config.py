"""Settings for a server that runs the course. Jupyter runs this file; nothing imports it."""

import asyncio
import atexit
import os
import shutil
import tempfile
from functools import partial
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from nbformat.v4 import new_output

BLINK = 0.1  # seconds; nobody needs to hear of a shorter wait
WIDGET = "application/vnd.jupyter.widget-view+json"
NOTE = "This is a still picture. To bring it to life, choose <em>Run ▸ Run All Cells</em>."


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Let nothing hold up a widget's answer on its way to the browser."""

    notice: asyncio.TimerHandle | None = None

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)  # or TCP holds frames of a drag back for 40 ms
        return super().connect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        """Say that a widget keeps the kernel busy only if that lasts.

        JupyterLab repaints itself for each "busy", and the answer would wait behind that.
        """
        forward = partial(super().handle_outgoing_message, stream, outgoing_msg)
        _, (_, header, parent, _, content, *_) = self.session.feed_identities(outgoing_msg)
        if self.session.unpack(header)["msg_type"] == "status":
            self.drop_notice()  # it is out of date
            from_widget = self.session.unpack(parent).get("msg_type") == "comm_msg"
            if from_widget and self.session.unpack(content)["execution_state"] == "busy":
                self.notice = asyncio.get_running_loop().call_later(BLINK, forward)
                return
        forward()

    def disconnect(self) -> Any:
        self.drop_notice()
        return super().disconnect()

    def drop_notice(self) -> None:
        if self.notice:
            self.notice.cancel()


class HealingContents(AsyncLargeFileManager):
    """Show a demo saved by version 0.1 as its picture, and not as "model not found".

    That version kept the widget and the picture in one output. The file is not changed.
    """

    async def get(self, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(*args, **kwargs)
        if model["type"] == "notebook" and model["content"]:
            for cell in model["content"]["cells"]:
                for output in list(cell.get("outputs", [])):
                    described = "alt" in output.get("metadata", {}).get("image/png", {})
                    if described and output["data"].pop(WIDGET, None):
                        cell["outputs"].append(new_output("display_data", {"text/html": NOTE}))
        return model


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.ServerApp.kernel_websocket_connection_class = PromptConnection
c.ServerApp.websocket_compression_options = {}  # on; frames and tables shrink to a third
# As a default and not a setting, so that a host who stores notebooks in another way still can.
ServerApp.contents_manager_class.default_value = HealingContents

if "JUPYTERHUB_USER" in os.environ:
    # Kernels that start together on a shared machine can pick the same port, and one then dies.
    # Socket files cannot collide. Their paths must be short, which a home folder's may not be.
    c.KernelManager.transport = "ipc"
    os.environ["JUPYTER_RUNTIME_DIR"] = tempfile.mkdtemp(prefix="jupyter-")
    atexit.register(shutil.rmtree, os.environ["JUPYTER_RUNTIME_DIR"], ignore_errors=True)
