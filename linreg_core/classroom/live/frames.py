"""A figure as SVG in two layers: a backdrop that is drawn once, and the marks that move."""

from threading import RLock

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .svg import DEFAULTS, UNITS, SvgRenderer

# Some kernels answer the browser on a second thread while a cell runs, and matplotlib is not
# made for that. Whoever changes or draws a figure holds this.
DRAWING = RLock()


class Frames:
    """The layers of one figure, as they were at the last `update`."""

    def __init__(self, figure: Figure):
        self.figure = figure
        self.size = [round(pixels * UNITS) for pixels in figure.bbox.size]
        self.backdrop = self.marks = ""
        self._moving: list[Artist] = []

    def renderer(self) -> SvgRenderer:
        return SvgRenderer(self.figure.bbox.width, self.figure.bbox.height, self.figure.dpi)

    def update(self) -> None:
        with DRAWING:
            # Matplotlib marks the figure stale when anything that is not animated changes.
            if self.figure.stale or not self.backdrop:
                self.backdrop = self._markup([self.figure])
                self._moving = self.figure.findobj(Artist.get_animated)
            self.marks = self._markup(sorted(self._moving, key=Artist.get_zorder))
            self.figure.stale = False

    def document(self) -> str:
        """Return both layers as one SVG file."""
        width, height = self.size
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
            f"{self.backdrop}{self.marks}</svg>"
        )

    def _markup(self, artists: list[Artist]) -> str:
        renderer = self.renderer()
        for artist in artists:
            artist.draw(renderer)
        return f"<g {DEFAULTS}>{renderer.markup()}</g>"
