"""The settings that Jupyter loads. The browser tests run on a server that has them."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import nbformat
from jupyter_client.session import Session
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from nbformat.sign import MemorySignatureStore, NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output
from traitlets.config import PyFileConfigLoader

from linreg_core.classroom.command.launch import SETTINGS
from linreg_core.classroom.live.demo import NOTE

WIDGET = "application/vnd.jupyter.widget-view+json"


def load(**environment):
    with patch.dict(os.environ, environment, clear=True):
        config = PyFileConfigLoader("jupyter_server_config.py", str(SETTINGS)).load_config()
        return config, os.environ.get("JUPYTER_RUNTIME_DIR")


def run(coroutine):
    with ThreadPoolExecutor() as elsewhere:  # Playwright may hold this thread's event loop
        return elsewhere.submit(asyncio.run, coroutine).result()


def test_a_laptop_keeps_ports_since_windows_has_no_socket_files():
    config, folder = load()
    assert "transport" not in config.KernelManager and folder is None


def test_each_student_on_a_hub_gets_a_private_folder_for_socket_files():
    config, folder = load(JUPYTERHUB_USER="a-long-name@example.org")
    assert config.KernelManager.transport == "ipc"
    assert Path(folder).stat().st_mode & 0o077 == 0
    assert folder != load(JUPYTERHUB_USER="another")[1]


def test_a_hosts_own_settings_are_left_alone():
    config, _ = load()
    assert not {"tornado_settings", "contents_manager_class"} & set(config.ServerApp)


def test_a_widgets_busy_is_passed_on_only_if_it_lasts():
    session, passed_on = Session(), []
    connection = load()[0].ServerApp.kernel_websocket_connection_class(session=session)

    def status(state, request):
        message = session.msg("status", {"execution_state": state}, session.msg(request))
        parts = session.serialize(message)
        connection.handle_outgoing_message("iopub", parts)
        return parts

    async def converse():
        cell = [status("busy", "execute_request"), status("idle", "execute_request")]
        status("busy", "comm_msg")
        quick = [status("idle", "comm_msg")]
        await asyncio.sleep(0.15)
        slow = [status("busy", "comm_msg")]
        assert passed_on == cell + quick
        await asyncio.sleep(0.15)
        assert passed_on == cell + quick + slow

    with patch.object(
        ZMQChannelsWebsocketConnection,
        "handle_outgoing_message",
        lambda _, stream, parts: passed_on.append(parts),
    ):
        run(converse())


def test_a_dead_demo_is_healed_as_it_is_opened_and_other_widgets_are_not(tmp_path):
    data = {WIDGET: {"model_id": "gone"}, "image/png": "AAAA"}
    demo = new_output("display_data", data, metadata={"image/png": {"alt": "A demo."}})
    cells = [new_code_cell(outputs=[each]) for each in (demo, new_output("display_data", data))]
    nbformat.write(new_notebook(cells=cells), tmp_path / "saved.ipynb")
    before = (tmp_path / "saved.ipynb").read_bytes()
    load()
    contents = ServerApp().contents_manager_class(root_dir=str(tmp_path))
    contents.notary = NotebookNotary(store_factory=MemorySignatureStore, secret=b"test")
    model = run(contents.get("saved.ipynb"))
    ours, theirs = ([each.data for each in cell.outputs] for cell in model["content"].cells)
    assert ours == [{"image/png": "AAAA"}, {"text/html": NOTE}] and theirs == [data]
    assert (tmp_path / "saved.ipynb").read_bytes() == before
