"""A matplotlib renderer that writes short SVG, and leaves the lettering to the browser."""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from html import escape
from io import BytesIO
from itertools import groupby
from operator import itemgetter
from typing import Any
from zlib import crc32

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.image import imsave
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

from ...checks.inputs import Array, Data

UNITS = 10  # to a pixel, so that whole numbers are fine enough for a projector
FAR = 10**7  # units; browsers misdraw shapes that reach much further
LONG_PATH = 1000  # points; beyond this it pays to drop those that cannot be seen
ASCENT, DESCENT, HALF_DIGIT = 0.76, 0.21, 0.36  # of DejaVu Sans, as shares of its size
# What marks leave unsaid. Verdana is as wide as DejaVu Sans, by which matplotlib lays text out.
DEFAULTS = (
    'fill="none" stroke-linejoin="round" font-family="DejaVu Sans,Verdana,sans-serif" '
    'style="white-space:pre"'
)
COMMANDS = {1: "M", 2: "L", 3: "Q", 4: "C"}  # by matplotlib's path code
NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
ANCHORS = {0: "start", 0.5: "middle", 1: "end"}


class SvgRenderer(RendererBase):
    """Collects what is drawn on a figure of this size in pixels; `markup` returns it."""

    def __init__(self, width: float, height: float, dpi: float):
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self._to_units = np.array([[UNITS, 0, 0], [0, -UNITS, height * UNITS], [0, 0, 1]])
        self._marks: list[tuple[str, str]] = []  # each after the window that clips it, if any
        self._definitions: dict[str, str] = {}

    def markup(self) -> str:
        runs = groupby(self._marks, key=itemgetter(0))
        marks = "".join(_clipped("".join(mark for _, mark in run), window) for window, run in runs)
        return f"<defs>{''.join(self._definitions.values())}</defs>{marks}"

    def units(self, pixels: Data) -> Array:
        """Turn matplotlib's pixels, which count upwards, into the picture's units."""
        return _whole(np.reshape(pixels, (-1, 2)) * (UNITS, -UNITS) + (0, self.height * UNITS))

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Data) -> Data:
        return points * self.dpi / 72

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if outline := self._outline(path, transform):
            self._add(gc, f'<path d="{outline}"{self._paint(gc, rgbFace)}/>')
            if gc.get_hatch():
                self._add(gc, f'<path d="{outline}" fill="{self._hatching(gc)}"/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        pixels = trans.transform(path.vertices)
        places = self.units(pixels[np.isfinite(pixels).all(axis=1)])
        if not len(places):
            return
        shape = _commands(marker_path, marker_trans + Affine2D().scale(UNITS, -UNITS))
        marker = self._define(
            "marker",
            'markerUnits="userSpaceOnUse" overflow="visible"',
            f'<path d="{shape}"{self._paint(gc, rgbFace)}/>',
        )
        # Steps from left to right take fewer digits than places. SVG marks all but the two ends.
        steps = np.diff(places[places[:, 0].argsort(kind="stable")], axis=0, prepend=0)
        route = " ".join(map(str, steps.ravel().tolist())).replace(" -", "-")
        self._add(gc, f'<path d="m0 0 {route}z" marker-mid="{marker}"/>')

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Data, transform: Any = None
    ) -> None:
        file, (rows, columns) = BytesIO(), im.shape[:2]
        imsave(file, im[::-1], format="png", origin="upper")
        left, top = self.units((x, y + rows))[0]
        self._add(
            gc,
            f'<image x="{left}" y="{top}" width="{columns * UNITS}" height="{rows * UNITS}" '
            f'href="data:image/png;base64,{b64encode(file.getvalue()).decode()}"/>',
        )

    def draw_gouraud_triangles(
        self, gc: GraphicsContextBase, triangles_array: Data, colors_array: Data, transform: Any
    ) -> None:
        """SVG cannot blend three colours, so each triangle gets their mean."""
        for corners, colors in zip(triangles_array, colors_array, strict=True):
            outline = self._outline(Path(corners), transform)
            self._add(gc, f'<path d="{outline}" fill="{_color(colors.mean(axis=0))}"/>')

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:  # matplotlib draws formulas as paths
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        # Anchored as it is aligned, text stays in place in a font of another width.
        align = {"center": 0.5, "right": 1}.get(mtext.get_ha(), 0) if mtext else 0
        along = align * self.get_text_width_height_descent(s, prop, False)[0]
        turn = np.radians(angle)
        left, base = self.units((x + along * np.cos(turn), y + along * np.sin(turn)))[0]
        look = self._lettering(gc.get_rgb(), prop.get_size_in_points(), align)
        if angle:
            look += f' transform="rotate({-angle:.1f} {left} {base})"'
        if prop.get_weight() != "normal" or prop.get_style() != "normal":
            look += f' font-weight="{prop.get_weight()}" font-style="{prop.get_style()}"'
        self._add(gc, f'<text x="{left}" y="{base}"{look}>{_plain(s)}</text>')

    def draw_labels(
        self, pixels: Array, texts: Iterable[str], color: Any, size: float, align: float
    ) -> None:
        """Write many strings in one look, each with its baseline at one of the `pixels`."""
        placed = zip(self.units(pixels).tolist(), texts, strict=True)
        labels = "".join(f'<text x="{x}" y="{y}">{_plain(text)}</text>' for (x, y), text in placed)
        self._marks.append(("", f"<g{self._lettering(color, size, align)}>{labels}</g>"))

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        size = self.points_to_pixels(prop.get_size_in_points())
        return size * text_width(s), size * (ASCENT + DESCENT), size * DESCENT

    def _outline(self, path: Data, transform: Transform) -> str:
        if not transform.is_affine:
            path, transform = transform.transform_path_non_affine(path), transform.get_affine()
        return _commands(path, Affine2D(self._to_units @ transform.get_matrix()))

    def _add(self, gc: GraphicsContextBase, mark: str) -> None:
        path, transform = gc.get_clip_path()
        if path is not None and transform is not None:
            mark = _clipped(mark, self._window(self._outline(path, transform)))
        window = ""
        if (box := gc.get_clip_rectangle()) is not None:
            (left, bottom), (right, top) = self.units(box.get_points()).tolist()
            window = self._window(f"M{left} {top}H{right}V{bottom}H{left}Z")
        self._marks.append((window, mark))

    def _window(self, outline: str) -> str:
        return self._define("clipPath", "", f'<path d="{outline}"/>')

    def _hatching(self, gc: GraphicsContextBase) -> str:
        side, color = round(self.dpi * UNITS), _color(gc.get_hatch_color())
        tile = _commands(gc.get_hatch_path(), Affine2D().scale(side, -side).translate(0, side))
        return self._define(
            "pattern",
            f'patternUnits="userSpaceOnUse" width="{side}" height="{side}"',
            f'<path d="{tile}" fill="{color}" stroke="{color}" stroke-width="{UNITS}"/>',
        )

    def _define(self, tag: str, attributes: str, content: str) -> str:
        """Return a reference to this definition, which is written once however often it is used."""
        name = f"{tag[0]}{crc32(content.encode()):x}"
        self._definitions[name] = f'<{tag} id="{name}" {attributes}>{content}</{tag}>'
        return f"url(#{name})"

    def _paint(self, gc: GraphicsContextBase, face: Any) -> str:
        paint = ""
        if face is not None:
            paint = (
                f' fill="{_color((*face[:3], gc.get_alpha()) if gc.get_forced_alpha() else face)}"'
            )
        if gc.get_linewidth() > 0 and gc.get_rgb()[3] > 0:
            width = self._length(gc.get_linewidth())
            paint += f' stroke="{_color(gc.get_rgb())}" stroke-width="{width}"'
            if gc.get_capstyle() != "butt":
                paint += f' stroke-linecap="{gc.get_capstyle().replace("projecting", "square")}"'
            if (dashes := gc.get_dashes()[1]) is not None:
                paint += f' stroke-dasharray="{" ".join(map(self._length, np.ravel(dashes)))}"'
        return paint

    def _lettering(self, color: Any, size: float, align: float) -> str:
        anchor = ANCHORS[round(2 * align) / 2]
        return f' fill="{_color(color)}" font-size="{self._length(size)}" text-anchor="{anchor}"'

    def _length(self, points: float) -> str:
        return f"{self.points_to_pixels(points) * UNITS:.0f}"


def text_width(text: str) -> float:
    """Return how wide the text is at size 1."""
    return sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> float:
    font = get_font(findfont("DejaVu Sans"))
    if not font.get_char_index(ord(letter)):
        return 1  # the browser finds it in another font; Chinese and Japanese letters are square
    font.set_size(100, 72)
    return font.load_char(ord(letter), flags=LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100


def _commands(path: Data, transform: Transform) -> str:
    simplify = path.should_simplify and len(path) > LONG_PATH
    clean = path.cleaned(transform, remove_nans=True, curves=True, simplify=simplify)
    words, before = [], None
    for code, (x, y) in zip(clean.codes.tolist(), _whole(clean.vertices).tolist(), strict=True):
        if code in COMMANDS:
            repeated = code == before and COMMANDS[code] != "M"
            words.append(f"{' ' if repeated else COMMANDS[code]}{x} {y}")
        elif code == Path.CLOSEPOLY:
            words.append("Z")
        before = code
    return "".join(words)


def _clipped(marks: str, window: str) -> str:
    return f'<g clip-path="{window}">{marks}</g>' if window else marks


def _whole(units: Array) -> Array:
    return np.rint(np.fmax(np.fmin(units, FAR), -FAR)).astype(int)  # fmin also replaces NaN


def _color(channels: Data) -> str:
    digits = bytes([round(255 * channel) for channel in channels]).hex()
    return f"#{digits[:6] if digits[6:] == 'ff' else digits}"


def _plain(text: str) -> str:
    """Escape text, and drop the characters that XML has no place for."""
    return escape(NOT_XML.sub("", text), quote=False)
