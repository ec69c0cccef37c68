"""Read back the SVG that a demo sends, so that tests judge what the browser is told to draw."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np

from linreg_core.classroom.live.svg import ANCHORS, ASCENT, UNITS, text_width

SHARES = {anchor: share for share, anchor in ANCHORS.items()}


@dataclass
class Mark:
    kind: str  # "path", "dots" or "text"
    places: np.ndarray  # in the picture's units; for text, the two ends of its baseline
    color: str
    text: str
    window: np.ndarray | None  # the corners of the rectangle that clips it

    def data(self, axes):
        """Return the places in the coordinates of these axes."""
        pixels = self.places / (UNITS, -UNITS) + (0, axes.figure.bbox.height)
        return axes.transData.inverted().transform(pixels)


def read_marks(markup, kind=None, color=None):
    """Return the marks in `demo.frames.marks` or `.backdrop`, or those of one kind or colour."""
    root = ElementTree.fromstring(markup)
    defined = {f"url(#{each.get('id')})": each[0] for each in root.find("defs")}
    return [
        mark
        for mark in _walk(root, {}, defined)
        if kind in (None, mark.kind) and mark.color.startswith((color or "").lower())
    ]


def texts(markup):
    return [mark.text for mark in read_marks(markup, "text")]


def pointer_event(demo, kind, x, y):
    """Return what the browser sends for a "grab", "move" or "double" at this place in the data."""
    across, up = demo.pointer.axes.transData.transform((x, y))
    return {"type": kind, "x": UNITS * across, "y": UNITS * (demo.figure.bbox.height - up)}


def drag(demo, start, end):
    demo.answer([pointer_event(demo, "grab", *start), pointer_event(demo, "move", *end)])


def on_screen(node, twin, x, y):
    """Return where a page shows this place in the data; `twin` is the same demo, made here."""
    event = pointer_event(twin, "move", x, y)
    return _on_page(node, twin, event["x"], event["y"])


def where_to_grab(node, twin):
    """Return where a page shows the demo's last handle, or the middle of the panel that drags."""
    where = twin.pointer.describe(twin.frames.renderer())
    middle = np.reshape(where["box"], (2, 2)).mean(axis=0).tolist()
    return _on_page(node, twin, *(where["handles"] or [middle])[-1])


def _on_page(node, twin, x, y):
    below_fold = twin.fold and x > twin.fold * twin.frames.size[0]
    parts = node.locator("svg:visible")
    return (parts.last if below_fold else parts.first).evaluate(
        """(svg, [x, y]) => {
            const place = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
            return [place.x, place.y];
        }""",
        [x, y],
    )


def _walk(node, inherited, defined):
    look = inherited | node.attrib
    window = None
    if "clip-path" in look:
        corners = np.array(_numbers(defined[look["clip-path"]].get("d")))
        window = np.sort(corners[:4].reshape(2, 2), axis=0)
    if node.tag == "g":
        for child in node:
            yield from _walk(child, look, defined)
    elif "marker-mid" in look:
        places = np.reshape(_numbers(look["d"]), (-1, 2)).cumsum(axis=0)[1:]
        yield Mark("dots", places, defined[look["marker-mid"]].get("stroke", ""), "", window)
    elif node.tag == "path":
        places = np.reshape(_numbers(look["d"]), (-1, 2))
        yield Mark("path", places, look.get("stroke", look["fill"]), "", window)
    elif node.tag == "text":
        width, share = int(look["font-size"]) * text_width(node.text), SHARES[look["text-anchor"]]
        if "transform" in look:  # upright, as on a y axis: the letters lie left of their baseline
            width, share = ASCENT * int(look["font-size"]), 1
        left = int(look["x"]) - width * share
        places = np.array([[left, int(look["y"])], [left + width, int(look["y"])]])
        yield Mark("text", places, look["fill"], node.text, window)


def _numbers(text):
    return list(map(int, re.findall(r"-?\d+", text)))
