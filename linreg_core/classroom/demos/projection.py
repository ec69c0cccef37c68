"""y and its shadow on the plane of the columns, in three dimensions."""

import numpy as np

from ... import add_bias_column, datasets
from ...checks.inputs import Array
from .. import style
from ..labels import Labels
from ..live.controls import nearest, slider
from ..live.demo import Demo
from ..live.pointer import Pointer

WIDE, TALL, MARGIN = 5.35, 3.25, 0.65  # half the room's width and height, and a label's share


def projection(intercept: float = 1.3, slope: float = 0.7, turn: int = 315, tilt: int = 25) -> Demo:
    """Show the three points twice: as a plot, and as arrows in space. Drag to rotate."""
    x, y = datasets.three_points()
    X_b = add_bias_column(x)
    # Turn space so that the plane of the columns is the floor, with y above it.
    Q, R = np.linalg.qr(np.column_stack([X_b, y]))
    to_room = Q * np.sign(np.diag(R))
    # The floor is tiled by whole multiples of the two columns.
    corners = X_b @ [[-0.3, 3, 3, -0.3], [-0.3, -0.3, 1.5, 1.5]]
    starts = X_b @ [[0, 1, 2, -0.3, -0.3], [-0.3, -0.3, -0.3, 0, 1]]
    ends = X_b @ [[0, 1, 2, 3, 3], [1.5, 1.5, 1.5, 0, 1]]
    middle = corners.mean(axis=1)
    # However the room is turned, these stay as far from its middle, and as high.
    outermost = (np.array([*corners.T, y]) - middle) @ to_room
    reach, heights = np.hypot(*outermost.T[:2]), outermost[:, 2]

    figure = style.new_figure()
    axes = style.panel(
        figure, -0.02, 0.32, xlim=(-0.3, 2.3), ylim=(-0.5, 7), xlabel="x", ylabel="y"
    )
    axes.set(title="Three points", xticks=x)
    style.fixed(axes, "data", x, y)
    misses, line = style.moving(axes, "error", linewidth=2.5), style.moving(axes, "model")
    room = figure.add_axes((0.33, 0, 0.67, 1), xlim=(-WIDE, WIDE), ylim=(-TALL, TALL))
    room.set_aspect("equal")
    room.set_axis_off()
    (floor,) = room.fill([0], [0], color="#EEE", animated=True, linewidth=0)
    tiles = style.moving(room, "error", color=style.FAINT, linewidth=1)
    colors = {"ones": style.INK, "x": style.INK, "y": style.DATA, "Xw": style.MODEL}
    arrows = [style.moving(room, "model", color=color, lw=2.5) for color in colors.values()]
    names = [Labels(room, color, style.FONT + 1) for color in colors.values()]
    residual_line = style.moving(room, "error", linewidth=3, linestyle=(0, (2, 1)))
    residual_name = Labels(room, style.ERROR, align=0)
    right_angle = style.moving(room, "error", color=style.INK)

    def draw(intercept: float, slope: float, turn: int, tilt: int) -> str:
        a, b = np.radians([turn, tilt])
        camera = [
            [np.cos(a), -np.sin(a), 0],
            [np.sin(a) * np.sin(b), np.cos(a) * np.sin(b), np.cos(b)],
        ]
        # Step back as the floor tilts up, so that all of it stays in the picture.
        top, bottom = max(reach * np.sin(b) + heights * np.cos(b)), -max(reach) * np.sin(b)
        zoom = min(1, 2 * (TALL - MARGIN) / (top - bottom))

        def seen(*vectors: Array) -> Array:
            flat = (np.array(vectors) - middle) @ to_room @ np.transpose(camera)
            return zoom * (flat - (0, (top + bottom) / 2))

        fitted = X_b @ [intercept, slope]
        residual = y - fitted
        style.set_line(line, intercept, slope)
        misses.set_data(*style.segments(x, y, x, fitted))
        floor.set_xy(seen(*corners.T))
        tiles.set_data(*style.segments(*seen(*starts.T).T, *seen(*ends.T).T))
        origin, *tips = seen(np.zeros(3), *X_b.T, y, fitted)
        for arrow, label, name, tip in zip(arrows, names, colors, tips, strict=True):
            arrow.set_data(*style.arrow(origin, tip, head=0.25))
            # Beyond the tip, and up or down, since two tips can meet.
            beyond = tip + (0.45, 0.25) * (tip - origin) / max(np.linalg.norm(tip - origin), 0.1)
            label.show([(beyond[0], beyond[1] + (0.2 if name in ("x", "y") else -0.2), name)])
        residual_line.set_data(*np.transpose(tips[2:]))
        halfway = (tips[2] + tips[3]) / 2
        residual_name.show([(halfway[0] + 0.2, halfway[1], "residual")])
        leans = X_b.T @ residual
        square = bool(np.allclose(leans, 0))
        up, back = 0.17 * residual, -0.08 * fitted
        right_angle.set_data(*seen(fitted + up, fitted + up + back, fitted + back).T)
        right_angle.set_visible(square)
        return (
            f"Residual: length {np.linalg.norm(residual):.2f}, dot product "
            f"{style.number(leans[0])} with ones and {style.number(leans[1])} with x."
            f"{' A right angle!' if square else ''}"
        )

    controls = {
        "intercept": slider("w₀", intercept, 0, 3, 0.1),
        "slope": slider("w₁", slope, 0, 1.5, 0.1),
        "turn": slider("turn", turn, 0, 360, 5),
        "tilt": slider("tilt", tilt, 0, 90, 5),
    }
    held = np.zeros(2)

    def grab(at_x: float, at_y: float) -> None:
        held[:] = demo.values["turn"] - 20 * at_x, demo.values["tilt"] + 20 * at_y

    def move(at_x: float, at_y: float) -> None:
        demo.set(
            turn=nearest(controls["turn"], (held[0] + 20 * at_x) % 360),
            tilt=nearest(controls["tilt"], held[1] - 20 * at_y),
        )

    demo = Demo(
        "Three points and a line, beside the same problem in space: the two columns span a floor, "
        "y rises above it, Xw lies on it, and the residual joins their tips.",
        figure,
        draw,
        controls,
        pointer=Pointer(room, move, grab),
        fold=0.32,
    )
    return demo
