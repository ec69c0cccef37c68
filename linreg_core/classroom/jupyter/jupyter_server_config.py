"""Settings for a server that runs the course. Jupyter runs this file; nothing imports it."""

import atexit
import os
import shutil
import tempfile
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send each message at once. By default TCP holds some back, for 40 ms a frame in a drag."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.ServerApp.kernel_websocket_connection_class = PromptConnection
c.ServerApp.tornado_settings = {"websocket_max_message_size": 100 * 2**20}  # for uploads

if "JUPYTERHUB_USER" in os.environ:
    # Kernels that start together on a shared machine can pick the same port, and one then dies.
    # Socket files cannot collide. Their paths must be short, which a home folder's may not be.
    c.KernelManager.transport = "ipc"
    os.environ["JUPYTER_RUNTIME_DIR"] = tempfile.mkdtemp(prefix="jupyter-")
    atexit.register(shutil.rmtree, os.environ["JUPYTER_RUNTIME_DIR"], ignore_errors=True)
