"""Settings for a server that runs the course. Jupyter runs this file; nothing imports it."""

import atexit
import os
import shutil
import tempfile
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from nbformat.v4 import new_output

WIDGET = "application/vnd.jupyter.widget-view+json"
NOTE = "This is a still picture. To bring it to life, choose <em>Run ▸ Run All Cells</em>."


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send each message at once. By default TCP holds some back, for 40 ms a frame in a drag."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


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
