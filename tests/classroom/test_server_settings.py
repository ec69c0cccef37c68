"""The settings that Jupyter loads. The browser tests run on a server that has them."""

import os
from pathlib import Path
from unittest.mock import patch

from traitlets.config import PyFileConfigLoader

from linreg_core.classroom.command.launch import SETTINGS


def load(**environment):
    with patch.dict(os.environ, environment, clear=True):
        config = PyFileConfigLoader("jupyter_server_config.py", str(SETTINGS)).load_config()
        return config, os.environ.get("JUPYTER_RUNTIME_DIR")


def test_a_laptop_keeps_ports_since_windows_has_no_socket_files():
    config, folder = load()
    assert "transport" not in config.KernelManager and folder is None


def test_each_student_on_a_hub_gets_a_private_folder_for_socket_files():
    config, folder = load(JUPYTERHUB_USER="a-long-name@example.org")
    assert config.KernelManager.transport == "ipc"
    assert Path(folder).stat().st_mode & 0o077 == 0
    assert folder != load(JUPYTERHUB_USER="another")[1]
    # JupyterHub's server will not start if this is one of traitlets' lazy values.
    assert type(config.ServerApp.tornado_settings) is dict
