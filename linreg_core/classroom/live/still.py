"""The picture that a notebook saves, and shows when there is no kernel."""

import warnings
from base64 import b64encode
from html import escape
from io import BytesIO
from typing import Any

from PIL import Image

from .frames import DRAWING, Frames
from .svg import UNITS

Bundle = tuple[dict[str, Any], dict[str, Any]]
PNG_DPI = 130  # enough for print; screens get the SVG

# The first rule darkens every picture, live ones too, and keeps its hues. The second hides the
# widget that follows a demo's still until it is alive: JupyterLab shows a dead one as an error.
# An untrusted notebook loses these rules, but does not try to show its widgets either.
STYLE = (
    "<style>"
    ":is([data-jp-theme-light=false],.vscode-dark,[theme=dark]) .linreg-picture"
    "{filter:invert(.933) hue-rotate(180deg)}"
    ".jp-OutputArea-child:has(.linreg-note)+.jp-OutputArea-child:not(:has(.linreg-demo))"
    "{display:none}"
    "</style>"
)


def still(frames: Frames, description: str, note: str = "") -> Bundle:
    """Return the picture as SVG for browsers, and as PNG for whatever cannot show HTML."""
    width = frames.size[0] // UNITS
    source = f"data:image/svg+xml;base64,{b64encode(frames.document().encode()).decode()}"
    html = (
        f'<img class="linreg-picture" alt="{escape(description)}" width="{width}" src="{source}">'
    )
    if note:
        html += f'<p class="linreg-note">{note}</p>'
    data = {
        "text/html": f'<div class="linreg-still">{STYLE}{html}</div>',
        "image/png": _png(frames),
        "text/plain": description,
    }
    return data, {"image/png": {"width": width, "alt": description}}


def _png(frames: Frames) -> str:
    full, small = BytesIO(), BytesIO()
    with DRAWING, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        frames.figure.savefig(full, format="png", dpi=PNG_DPI, pil_kwargs={"compress_level": 0})
        frames.figure.stale = False  # saving changed the resolution, and changed it back
    Image.open(full).convert("RGB").quantize(64, Image.Quantize.FASTOCTREE).save(small, "PNG")
    return b64encode(small.getvalue()).decode()
