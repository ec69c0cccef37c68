"""`linreg-course lecture`: run the lecture, and show it as slides that no key can edit."""

from pathlib import Path

from . import course
from .launch import SETTINGS, add_to_path

# Jupyter looks for Voilà's templates in voila/templates/, below each folder on its path.
SLIDES = Path(__file__).parents[1] / "slides"
PORT = 8866  # not JupyterLab's, so that the address stays the same if that is running too


def present(folder: Path, port: int | None, browser: bool) -> None:
    """Serve the folder's lecture on loopback, with a token, until the presenter stops it."""
    from jupyter_server.serverapp import ServerApp  # slow to import, and only needed here

    try:
        course.parse((folder / course.LECTURE).read_bytes())
    except ValueError as error:
        raise ValueError(f"Cannot present {folder / course.LECTURE}: {error}.") from None

    add_to_path("JUPYTER_CONFIG_PATH", SETTINGS)  # Voilà's are in jupyter_server_config.json
    add_to_path("JUPYTER_PATH", SLIDES)
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ServerApp.default_url=/voila/render/{course.LECTURE}",
        f"--ServerApp.open_browser={browser}",
        "--ip=127.0.0.1",
        f"--port={port or PORT}",
        "--allow-root",
    ]
    ServerApp.launch_instance(options)
