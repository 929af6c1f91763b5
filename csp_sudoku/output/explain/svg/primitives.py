"""Small pieces of SVG, and the arithmetic of points. All text is escaped here."""

from collections.abc import Iterable
from html import escape
from math import hypot

from csp_sudoku.wording import printable

CELL = 56
INK, WRONG, RIGHT, REDUNDANT_INK = "#111", "#b91c1c", "#14632e", "#0b6aa2"
CHARACTER = 0.64  # a generous width for one digit or letter, for a font size of 1
DIRECTIONS = (0, 1), (1, 0), (0, -1), (-1, 0)  # down and right, to each side of a cell

Point = tuple[float, float]


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """Return an element. An underscore in an attribute's name stands for a hyphen."""
    values = (f"{x:.5g}" if isinstance(x, float) else x for x in attributes.values())
    pairs = (f' {key.replace("_", "-")}="{x}"' for key, x in zip(attributes, values, strict=True))
    return f"<{name}{''.join(pairs)}" + (f">{content}</{name}>" if content else "/>")


def text(at: Point, words: str, size: float = 13, **more: object) -> str:
    """Return a text with its middle at a point, unless `text_anchor` says otherwise."""
    attributes = {"x": at[0], "y": at[1] + 0.36 * size, "font_size": size, "text_anchor": "middle"}
    return tag("text", escape(printable(words)), **attributes | more) if words else ""


def path(steps: str, colour: str, width: float, **more: object) -> str:
    """Return an unfilled path. `steps` is in SVG's own notation."""
    return tag(
        "path", **{"d": steps, "fill": "none", "stroke": colour, "stroke_width": width} | more
    )


def through(points: Iterable[Point]) -> str:
    """Return the steps of a path through these points."""
    return "M" + "L".join(f"{x:.5g} {y:.5g}" for x, y in points)


def stroke(points: Iterable[Point], colour: str, width: float, **more: object) -> str:
    """Return a line through these points, with round ends and corners."""
    rounded = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return path(through(points), colour, width, **rounded | more)


def circle(at: Point, radius: float, fill: str = "none", **more: object) -> str:
    return tag("circle", cx=at[0], cy=at[1], r=radius, fill=fill, **more)


def box(at: Point, width: float, height: float, fill: str = "none", **more: object) -> str:
    """Return a rectangle with its middle at a point."""
    corner = {"x": at[0] - width / 2, "y": at[1] - height / 2}
    return tag("rect", **corner | {"width": width, "height": height, "fill": fill} | more)


def diamond(at: Point, radius: float, colour: str, width: float, **more: object) -> str:
    x, y = at
    corners = [(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)]
    return path(through(corners) + "Z", colour, width, **more)


def cross(at: Point, radius: float, colour: str, width: float) -> str:
    x, y = at
    arms = [[(x - radius, y - turn * radius), (x + radius, y + turn * radius)] for turn in (1, -1)]
    return path("".join(map(through, arms)), colour, width, stroke_linecap="round")


def head(tail: Point, tip: Point, length: float) -> list[Point]:
    """Return the three points of an arrow's head: a barb, the tip, and the other barb."""
    x, y = towards(tip, tail, length)
    across = 0.7 * (y - tip[1]), 0.7 * (tip[0] - x)
    return [(x + across[0], y + across[1]), tip, (x - across[0], y - across[1])]


def towards(start: Point, goal: Point, distance: float) -> Point:
    """Return the point that lies this far from `start`, in the direction of `goal`."""
    share = distance / (hypot(goal[0] - start[0], goal[1] - start[1]) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def moved(at: Point, right: float, down: float) -> Point:
    return at[0] + right, at[1] + down


def middle(points: Iterable[Point]) -> Point:
    """Return the mean of some points."""
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def centre(row: int, column: int) -> Point:
    """Return the middle of a cell. Rows and columns count from 1."""
    return (column - 0.5) * CELL, (row - 0.5) * CELL


def correction(at: Point, old: str, new: str, size: float) -> str:
    """Return a value that is struck out, and after it the right one if that is known."""
    old_width, new_width = (CHARACTER * size * len(words) for words in (old, new))
    left = moved(at, -(new_width + 3) / 2 if new else 0, 0)
    slash = [moved(left, side * (old_width / 2 + 1), -side * size / 3) for side in (-1, 1)]
    struck = text(left, old, size, fill=WRONG) + (stroke(slash, WRONG, size / 13) if old else "")
    return struck + text(
        moved(at, old_width / 2 + 2, 0), new, size * 1.05, fill=RIGHT, font_weight="bold"
    )
