"""Turn a figure into pictures quickly, by redrawing only the artists marked `animated`."""

from base64 import b64encode
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from PIL import Image

Bundle = tuple[dict[str, Any], dict[str, Any]]
QUICK, FINE = 100, 200  # dots per inch


class Frames:
    """Pictures of one figure: quick ones while the hand moves, fine ones when it rests."""

    def __init__(self, figure: Figure):
        self.figure = figure
        self._size = [round(inches * QUICK) for inches in figure.get_size_inches()]
        self._renderers: dict[int, RendererAgg] = {}
        self._backgrounds: dict[int, Any] = {}
        self._moving: list[Artist] = []

    def data_url(self, dpi: int) -> bytes:
        """Return the figure as it is now, in the form that reaches the screen soonest.

        JPEG encodes faster than PNG, and a browser loads a data URL faster than raw bytes.
        """
        file = BytesIO()
        quality, colour = (92, "4:4:4") if dpi == FINE else (50, "4:2:0")
        self._render(dpi).save(file, "JPEG", quality=quality, subsampling=colour)
        return b"data:image/jpeg;base64," + b64encode(file.getvalue())

    def still(self, description: str) -> Bundle:
        """Return a small, sharp PNG and its description, as a notebook stores them."""
        file = BytesIO()
        picture = self._render(FINE).convert("RGB")
        picture.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG")
        data = {"image/png": b64encode(file.getvalue()).decode(), "text/plain": description}
        return data, {"image/png": {"width": self._size[0], "alt": description}}

    def _render(self, dpi: int) -> Image.Image:
        # Matplotlib marks the figure stale when anything that is not animated changes.
        if self.figure.stale or not self._backgrounds:
            self._draw_backgrounds()
        self.figure.set_dpi(dpi)
        renderer = self._renderers[dpi]
        np.asarray(renderer.buffer_rgba())[:] = self._backgrounds[dpi]
        for artist in self._moving:
            artist.draw(renderer)
        self.figure.stale = False
        return _as_image(renderer)

    def _draw_backgrounds(self) -> None:
        width, height = self._size
        self._renderers = {
            dpi: RendererAgg(width * dpi // QUICK, height * dpi // QUICK, dpi)
            for dpi in (QUICK, FINE)
        }
        self.figure.set_dpi(FINE)
        self.figure.draw(self._renderers[FINE])
        fine = _as_image(self._renderers[FINE])
        # Shrinking the fine one keeps every label in the same place in both.
        self._backgrounds = {FINE: np.array(fine), QUICK: np.array(fine.reduce(FINE // QUICK))}
        self._moving = sorted(self.figure.findobj(Artist.get_animated), key=Artist.get_zorder)


def _as_image(renderer: Any) -> Image.Image:
    size = (int(renderer.width), int(renderer.height))
    return Image.frombuffer("RGBX", size, renderer.buffer_rgba(), "raw", "RGBX", 0, 1)
