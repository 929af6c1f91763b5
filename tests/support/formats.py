"""Ways to write a list of puzzles into a file. A grid's writer works on its rows of cells."""

import csv
import io
import json
from itertools import chain
from math import isqrt

from direct import BOXES, DIGITS


def rows_of(grid, blank=".", numbers=False):
    size = isqrt(len(grid))
    cells = [
        blank if cell == "." else str(DIGITS.index(cell) + 1) if numbers else cell for cell in grid
    ]
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def chunks(items, length):
    return [items[start : start + length] for start in range(0, len(items), length)]


def joined(separator):
    return lambda rows, box: [separator.join(row) for row in rows]


def framed(gap="", bar="|", corner="+", dash="-", outer=True):
    def write(rows, box):
        height, width = box
        edge, end = (bar, corner) if outer else ("", "")
        rule = end + corner.join([dash * (width * (1 + len(gap)) + len(gap))] * height) + end
        lines = []
        for index, row in enumerate(rows):
            lines += [rule] * (index % height == 0 and (outer or index > 0))
            boxes = [gap + gap.join(part) + gap for part in chunks(row, width)]
            lines.append(edge + bar.join(boxes) + edge)
        return lines + [rule] * outer

    return write


def banded(rows, box):
    lines = [" ".join("".join(part) for part in chunks(row, box[1])) for row in rows]
    return [line for band in chunks(lines, box[0]) for line in [*band, ""]][:-1]


def labelled(separator, corner=""):
    def write(rows, box):
        header = [corner, *(str(number) for number in range(1, box[0] * box[1] + 1))]
        body = [[str(number), *row] for number, row in enumerate(rows, 1)]
        return [separator.join(row) for row in [header, *body]]

    return write


def chessboard(rows, box):
    letters = iter("ABCDEFGHIJKLMNOPQ")
    lines = framed(" ")(rows, box)
    header = "    " + " ".join(str(number) for number in range(1, box[0] * box[1] + 1))
    return [header] + [f"{next(letters) if line[0] == '|' else ' '} {line}" for line in lines]


def markdown(rows, box):
    size = box[0] * box[1]
    header = [[f"c{number}" for number in range(1, size + 1)], [":-:"] * size]
    return ["| " + " | ".join(row) + " |" for row in header + rows]


def fenced(rows, box):
    return ["```text", *joined(" ")(rows, box), "```"]


def listed(separator, opening="[", closing="]", quote=""):
    def write(rows, box):
        inner = [f"[{separator.join(quote + cell + quote for cell in row)}]" for row in rows]
        return (opening + f"{separator.strip()}\n ".join(inner) + closing).split("\n")

    return write


# name: writer, blank, whether 10 to 16 are numbers, the line between grids
GRIDS = {
    "bare": (joined(""), ".", False, ""),
    "bare zeros": (joined(""), "0", False, "Grid {}"),
    "bare dashes": (joined(""), "-", False, "{}"),
    "bare underscores": (joined(""), "_", False, "=========="),
    "spaced": (joined(" "), "0", True, ""),
    "spaced stars": (joined(" "), "*", False, "# puzzle {}"),
    "tabs": (joined("\t"), "x", True, ""),
    "commas": (joined(","), "0", True, ""),
    "empty fields": (joined(";"), "", True, ""),
    "banded": (banded, ".", False, ""),
    "labelled": (labelled(","), "", True, None),
    "labelled spaced": (labelled(" ", " "), ".", True, ""),
    "contest": (framed(), ".", False, None),
    "spaces in a frame": (framed(" "), " ", False, ""),
    "tight spaces in a frame": (framed(), " ", False, None),
    "open frame": (framed(" ", outer=False), ".", False, ""),
    "unicode": (framed(" ", "│", "┼", "─"), ".", False, None),
    "chessboard": (chessboard, ".", False, ""),
    "markdown": (markdown, " ", True, ""),
    "fenced": (fenced, ".", True, "Puzzle number {} is next."),
    "python": (listed(", ", "board = ["), "None", True, None),
    "python strings": (listed(", ", quote="'"), "", False, ""),
    "numpy": (listed(" "), "0", True, None),
    "numpy repr": (listed(", ", "array([", "], dtype=int8)"), "-1", True, ""),
}


def write_grids(form, grids, damage=None, titles=None):
    """`damage` may change the rows of each grid, given its index. A title goes above its grid."""
    writer, blank, numbers, between = GRIDS[form]
    lines = []
    for index, grid in enumerate(grids):
        rows = rows_of(grid, blank, numbers)
        if titles:
            lines += ["", titles[index]]
        elif between is not None:
            lines.append(between.format(index + 1))
        lines += writer(damage(index, rows) if damage else rows, BOXES[isqrt(len(grid))])
    return "\n".join(lines) + "\n"


def write_book(form, grids, solutions, titles):
    """Each grid under its title, and then its solution."""
    labels = [f"Solution {index + 1}:" for index in range(len(grids))]
    both = [grid for pair in zip(grids, solutions, strict=True) for grid in pair]
    return write_grids(
        form, both, titles=[t for pair in zip(titles, labels, strict=True) for t in pair]
    )


def names_for(count, random):
    """Titles, ids or comments that vary from record to record."""
    words = ["Puzzle", "Sudoku", "Daily", "Hard one", "Kitchen table", "Weekend special", "Grid"]
    endings = ["", "", " (easy)", " rated 7.2", " of 2024-03-09"]
    return [f"{random.choice(words)} {index + 1}{random.choice(endings)}" for index in range(count)]


def per_line(template, header=None, footer=None):
    def write(grids, solutions, names=None):
        names = names or [f"no. {index}" for index in range(len(grids))]
        rows = [
            template.format(
                p=grid,
                z=grid.replace(".", "0"),
                cells=",".join(grid.replace(".", "0")),
                s=solution,
                i=index,
                name=name,
                word=name.replace(" ", "-").lower(),
                rows="\n".join(chunks(grid, isqrt(len(grid) + 1))),
            )
            for index, (grid, solution, name) in enumerate(
                zip(grids, solutions, names, strict=True)
            )
        ]
        return "\n".join(filter(None, [header, *rows, footer])) + "\n"

    return write


def as_lists(grid):
    size = isqrt(len(grid) + 1)
    return chunks(
        [DIGITS.index(c) + 1 if c in DIGITS else 0 if c == "." else c for c in grid], size
    )


def document(shape, indent=1):
    def write(grids, solutions, names=None):
        names = names or [f"no. {index}" for index in range(len(grids))]
        return json.dumps(shape(grids, solutions, names), indent=indent) + "\n"

    return write


def records(grids, solutions, names):
    return [
        {"id": name, "solution": as_lists(solution), "grid": as_lists(grid)}
        for grid, solution, name in zip(grids, solutions, names, strict=True)
    ]


def json_lines(grids, solutions, names=None):
    found = records(grids, solutions, names or range(len(grids)))
    return "".join(json.dumps(record) + "\n" for record in found)


def groups(grids, solutions, names):
    return {"easy": grids[:1], names[-1]: grids[1:], "solutions": solutions}


BANKS = {
    "lines": per_line("{p}"),
    "titled lines": per_line("{p}", "My bank, second edition"),
    "a title per line": per_line("{name}\n{p}"),
    "counted lines": per_line("{z}", "1000000"),
    "ids and ratings": per_line("0001d2a{i} {z}  7.2"),
    "named ids": per_line("{word} {p}"),
    "comments": per_line("{p} # {name}", "# my bank"),
    "labels": per_line("Puzzle: {p}\nSolution: {s}"),
    "alternating": per_line("{p}\n{s}"),
    "kaggle": per_line("{z},{s}", "quizzes,solutions"),
    "solution first": per_line("{s};{p}"),
    "titled": per_line(
        '"{i}","{name}, ""b""","{s}","{z}"', "My bank,,,\n,,,\nid,note,answer,question"
    ),
    "long notes": per_line('{i},{p},"one\n{name}"', "id,puzzle,note"),
    "grids in fields": per_line('{word},"{rows}"', "id,puzzle"),
    "tsv": per_line("{word}\t{p}\t{s}\t2.5", "id\tpuzzle\tsolution\trating"),
    "colons": per_line("{p}:1:{s}"),
    "a column per cell": per_line("{cells}"),
    "opensudoku": per_line(
        "  <game note='{name}' data='{z}' />",
        "<?xml version='1.0'?>\n<opensudoku>",
        "</opensudoku>",
    ),
    "json strings": document(lambda grids, *_: grids),
    "json pairs": document(lambda grids, solutions, _: list(zip(grids, solutions, strict=True))),
    "json by name": document(lambda grids, _, names: dict(zip(names, grids, strict=True))),
    "json records": document(lambda *all: {"date": "2024-01-02T10:00", "items": records(*all)}),
    "json minified": document(lambda *all: {"items": records(*all)}, None),
    "json flat": document(lambda grids, *_: [[*chain(*as_lists(grid))] for grid in grids], None),
    "json characters": document(
        lambda grids, *_: [{"board": chunks([*grid], isqrt(len(grid) + 1))} for grid in grids], None
    ),
    "json groups": document(groups),
    "json lines": per_line('{{"id": "{name}", "answer": "{s}", "puzzle": "{p}"}}'),
    "json lines of lists": json_lines,
}


def as_table(records):
    rows = [",".join(f'"{value}"' for value in record.values()) for record in records]
    return "\n".join([",".join(records[0]), *rows, ""])


def as_xml(records):
    fields = ("".join(f"<{key}>{value}</{key}>" for key, value in x.items()) for x in records)
    return "<bank>\n" + "".join(f"<item>{each}</item>\n" for each in fields) + "</bank>\n"


def as_yaml(records):
    fields = ("\n  ".join(f"{key}: {value}" for key, value in x.items()) for x in records)
    return "".join(f"- {each}\n" for each in fields)


def as_csv(records):
    """As a program would: lists and objects are JSON, and a missing field is empty."""
    out = io.StringIO()
    writer = csv.DictWriter(out, list({key: None for record in records for key in record}))
    writer.writeheader()
    for record in records:
        writer.writerow(
            {k: json.dumps(v) if type(v) in (list, dict) else v for k, v in record.items()}
        )
    return out.getvalue()


def as_source(records, opening, entry, field, closing):
    entries = ("".join(field.format(k, json.dumps(v)) for k, v in x.items()) for x in records)
    return opening + "".join(map(entry.format, entries)) + closing


# Ways to write a list of dicts in a program.
SOURCES = {
    "objects": lambda x: as_source(x, "export const BANK = [\n", "  {{\n{}  }},\n", "    {}: {},\n", "];\n"),
    "objects on lines": lambda x: as_source(x, "const BANK = [\n", "  {{ {}}},\n", "{}: {}, ", "];\n"),
    "constants": lambda x: as_source(x, "", "{}\n", "const {} = {};\n", ""),
    "calls": lambda x: as_source(x, "BANK = [\n", "    Level(\n{}    ),\n", "        {}={},\n", "]\n"),
    "maps": lambda x: as_source(x, "final bank = [\n", "  {{\n{}  }},\n", "    '{}': {},\n", "];\n"),
}  # fmt: skip

# Ways to write a list of dicts.
RECORDS = {
    "a list": json.dumps,
    "an object": lambda records: json.dumps({f"no{at}": x for at, x in enumerate(records)}),
    "json lines": lambda records: "".join(json.dumps(record) + "\n" for record in records),
    "a table": as_table,
    "xml": as_xml,
    "yaml": as_yaml,
}


def write(form, grids, solutions, names=None):
    """Any form. Grids get their solutions only if they have `names` for titles."""
    if form in BANKS:
        return BANKS[form](grids, solutions, names)
    return write_book(form, grids, solutions, names) if names else write_grids(form, grids)
