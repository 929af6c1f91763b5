"""One puzzle in many particular spellings, and the pieces that they are made of."""

import json
import re

import direct
import numpy as np
from formats import as_lists, chunks, framed, labelled, rows_of, write_grids
from makers import COCI_1, COCI_2, SAMPLES, changed, pattern

ZEROS = COCI_1.replace(".", "0")
SOLVED = next(direct.completions(COCI_1))
ROWS = chunks(COCI_1, 9)
FRAME = (SAMPLES / "coci-1.txt").read_text()
HEX = pattern(16)
HEX_FROM_ZERO = HEX.translate(str.maketrans("123456789ABCDEFG", "0123456789ABCDEF"))


def lines(*parts):
    return "\n".join(parts) + "\n"


def commas(rows, start="", end=""):
    return [start + ",".join(row).replace(".", "") + end for row in rows]


SAME_PUZZLE = {
    "flattened frame": FRAME.replace("\n", " "),
    "indented frame": "".join(f"   {line} \n" for line in FRAME.splitlines()),
    "no last line end": FRAME.rstrip(),
    "count and date": lines("2024-01-02", "1", *ROWS),
    "empty line inside": lines(*ROWS[:4], "", *ROWS[4:]),
    "rows by slashes": "/".join(ROWS),
    "rows by bars": "|".join(ROWS) + "|",
    "rows by commas": ",".join(ROWS),
    "a printed list of rows": str(ROWS),
    "long dashes": FRAME.replace("-", "—"),
    "rows by spaces": " ".join(ROWS),
    "flat commas": ",".join(ZEROS),
    "flat table": lines("," + ",".join(map(str, range(81))), "0," + ",".join(ZEROS)),
    "trailing commas": lines(*commas(chunks(ZEROS, 9), end=",")),
    "spreadsheet title": lines("My puzzle,,,,,,,,", *["," * 8] * 3, *commas(ROWS), "," * 8),
    "title and labels": lines(
        "Easy" + "," * 9, "," * 9, *labelled(",")(rows_of(COCI_1, ""), (3, 3))
    ),
    "labels as floats": re.sub(
        r"\d", r"\g<0>.0", lines(*labelled(",")(rows_of(COCI_1, ""), (3, 3)))
    ),
    "fenced json": lines("```json", json.dumps({"id": 2, "grid": COCI_1}, indent=1), "```"),
    "commented json": lines("// export", json.dumps({"id": 2, "grid": COCI_1})),
    "wide frame": lines(*framed("      ")(rows_of(COCI_1), (3, 3))),
    "python dict of lists": str({"puzzle": as_lists(COCI_1), "solution": as_lists(SOLVED)}),
    "markdown bank": lines("| id | puzzle |", "|---|---|", f"| 1 | {COCI_1} |"),
    "yaml": lines("- id: 2", f'  puzzle: "{COCI_1}"', "- id: 3"),
    "a list of rows": lines("grid:", *(f"  - {row}" for row in ROWS)),
    "bold givens": re.sub(r" (\d) ", r" **\1** ", write_grids("markdown", [COCI_1])),
    "a matrix as R prints it": lines(
        "     " + " ".join(f"[,{column}]" for column in range(1, 10)),
        *(f" [{at},]    " + "    ".join(row) for at, row in enumerate(chunks(ZEROS, 9), 1)),
    ),
    "id with a hash": lines("name,puzzle", f"#1,{COCI_1}"),
    "commented out": lines(f"# {COCI_2}", COCI_1, f"//{COCI_2}"),
    "commented-out grid": lines(*ROWS, "", *(f"# {row}" for row in chunks(COCI_2, 9))),
    "commented-out row": lines("puzzle,level", f"{COCI_1},easy", f"#{COCI_2},hard"),
    "question marks": lines(*ROWS).replace(".", "?"),
    "long id in the title": lines(
        "Puzzle 1234567890", *ROWS, "Grid 7B2FF681-63E6-6769-4023-1D4677215571"
    ),
    "contest's end mark": lines("3 3", *ROWS, "0 0"),
    "wrapped flat array": f'id,grid\n1,"{np.array(as_lists(COCI_1)).ravel()}"\n',
    "yaml rows": lines("- id: 1", "  puzzle:", *(f"  - {row}" for row in as_lists(COCI_1))),
    "chat": json.dumps({"puzzle": COCI_1, "messages": [{"content": lines("So:", *ROWS[1:])}]}),
    "solved or not": json.dumps(
        {"puzzle": COCI_1, "solved": None, "areas": ["Northern Europe", "Asia"]}
    ),
    "a note before the puzzle": lines("note,puzzle", f'"two\nlines",{COCI_1.replace(".", "·")}'),
    "rust": "let grid = " + str(as_lists(COCI_1)).replace("[", "vec![") + ";",
    "touching comment": f"{COCI_1}#12",
    "short title": lines("No. 123", *ROWS),
    "ruled title": lines("-" * 30 + " 12 " + "-" * 30, *ROWS),
    "hash and time": lines(f"# sha256 {'0123456789abcdef' * 4} 2024-01-02 10:00:00.123456", COCI_1),
    "R1 and C1": lines(
        "   " + " ".join(f"C{n}" for n in range(1, 10)),
        *(f"R{n} {row[:3]}|{row[3:6]}|{row[6:]}" for n, row in enumerate(ROWS, 1)),
    ),
    "minizinc": "start = [|\n" + "|\n".join(map(", ".join, chunks(ZEROS, 9))) + "|];",
    "minizinc array2d": lines(
        "start = array2d(1..9, 1..9, [", *commas(chunks(ZEROS, 9), end=","), "]);"
    ),
    "minizinc's output": "board =\n[| " + "\n | ".join(map(", ".join, chunks(ZEROS, 9))) + "\n |];",
    "minizinc's bounds": lines(
        "n = 9;", "x = array2d(1..n, 1..n, [", *commas(chunks(ZEROS, 9), end=","), "]);"
    ),
    "commented-out labelled rows": lines(
        *ROWS, "", *(f"# {n}:  {' '.join(row)}" for n, row in enumerate(chunks(SOLVED, 9), 1))
    ),
    "squares for blanks": json.dumps([list(row.replace(".", "□")) for row in ROWS]),
    "saved moves": lines(FRAME, "I024", "E05002"),
    "solution first": lines(f"- answer: '{SOLVED}'", f"  puzzle: '{COCI_1}'"),
    "steps": json.dumps([{"puzzle": COCI_1, "steps": [changed(COCI_1, 2, "4"), SOLVED]}]),
    "xml comment": lines(
        "<games><!-- withdrawn", f"<game data='{COCI_2}'/>", f"--><game data='{ZEROS}'/></games>"
    ),
    "saved opensudoku": "<game data='version: 3&#10;{}' command_stack='{}'/>".format(
        "".join(
            f"{digit}|0|{int(given == '.')}|" for given, digit in zip(COCI_1, SOLVED, strict=True)
        ),
        "1|" * 99,
    ),
    "grid in a field": lines("id,puzzle", '1,"' + "\n".join(ROWS) + '"'),
    "quotation": lines(*(f"> {row}" for row in ROWS)),
    "solutions at the end": lines(*ROWS, "Solutions", "No. 1", *chunks(SOLVED, 9)),
    "python pair": str((COCI_1, SOLVED)),
    "key and value": f"puzzle={COCI_1} {SOLVED}",
    "python dict": str({"puzzle": COCI_1, "solution": SOLVED}),
    "spare empty rows": lines(*commas(ROWS), ",,,,,,,,", ",,,,,,,,"),
    "pandas header": lines("0,1,2,3,4,5,6,7,8", *commas(chunks(ZEROS, 9))),
    "row names": lines(*(f"Row {i}: {' '.join(row)}" for i, row in enumerate(ROWS, 1))),
    "quoted fields": lines(*(",".join(f'"{cell}"' for cell in row) for row in chunks(ZEROS, 9))),
    "savetxt": lines(*(" ".join(f"{int(c):.18e}" for c in row) for row in chunks(ZEROS, 9))),
    "c array": "int grid[9][9] = {\n" + str(as_lists(COCI_1))[1:].translate({91: "{", 93: "}\n"}),
    "numpy scalars": str([[f"np.int64({c})" for c in row] for row in chunks(ZEROS, 9)]).replace(
        "'", ""
    ),
    "list of rows": json.dumps(ROWS),
    "flat list": json.dumps(list(map(int, ZEROS))),
    "nulls": json.dumps({"board": as_lists(COCI_1)}).replace("0", "null"),
    "list in a field": lines("id,grid", f'7,"{as_lists(COCI_1)}"'),
    "kept as text": lines("puzzle,level", f"'{ZEROS},easy"),
    "autocorrected dots": COCI_1.replace("...", "…"),
    "wide digits": ZEROS.translate({48 + digit: 0xFF10 + digit for digit in range(10)}),
    "latin-1 title": "Sudoku très facile\n".encode("latin-1") + FRAME.encode(),
    "with its solution": lines(*ROWS, "", "Solution:", *chunks(SOLVED, 9)),
    "saved game": lines("[Puzzle]", *ROWS, "[State]", *chunks(pattern(9), 9)),
    "one-line xml": f"<opensudoku><name>x</name><game data='{ZEROS}'/></opensudoku>",
    "named corner": lines(*labelled(",", "row")(rows_of(COCI_1, ""), (3, 3))),
    "pandas series": lines(",puzzle", f"0,{COCI_1}"),
    "numbered fields": lines("0,1", f"{COCI_1},{SOLVED}"),
    "count above a table": lines("1", f"{COCI_1},{SOLVED}"),
    "header again": lines("id,puzzle", f"1,{COCI_1}", "id,puzzle"),
    "header in a comment": lines("# rating puzzle solution", f"2.5 {COCI_1} {SOLVED}"),
    "commented-out id": lines(f"a1 {COCI_1}", f"# a2 {COCI_2}"),
    "commented-out frame": FRAME + "".join(f"# {line}\n" for line in FRAME.splitlines()),
    "commented-out json": lines(json.dumps({"p": COCI_1}), "// " + json.dumps({"p": COCI_2})),
    "packed threes": " ".join(chunks(COCI_1, 3)),
    "unrelated numbers": json.dumps({"puzzles": [COCI_1], "levels": [1, 2, 3] * 7}),
    "beside other keys": json.dumps({"mask": [[1] * 9] * 9, "cells": as_lists(COCI_1)}),
}
