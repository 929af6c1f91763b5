"""An answer in free text is the writer's final one."""

import json

import direct
import pyarrow as pa
import pytest
from formats import GRIDS, as_lists, chunks, write_grids
from makers import COCI_1, changed, pattern

from csp_sudoku import grade

RIGHT = next(direct.completions(COCI_1))
WRONG = pattern(9)
REASONING = (
    "Row 1 has 5 2 . . . . . 8 1, so r1c3 is 4 or 7 (as 3 < 4).\nLet me check box 2.\n\n" * 300
)


def spaced(grid, start="", separator=" "):
    rows = enumerate(chunks(grid, 9), 1)
    return "\n".join(start.format(number) + separator.join(row) for number, row in rows)


def columns(grid):
    return "".join(grid[column::9] for column in range(9))


def latex(grid):
    rows = " \\\\ \\hline\n".join(" & ".join(row) for row in chunks(grid, 9))
    return (
        f"\\[\n\\boxed{{\\begin{{array}}{{|ccc|ccc|ccc|}}\n\\hline\n{rows}\n\\end{{array}}}}\n\\]"
    )


STYLES = {
    "line": str,
    "sentence": lambda grid: f"So the answer is {grid}.",
    "bold": lambda grid: f"**{grid}**",
    "label": lambda grid: f"**Final answer:** {grid}",
    "rows": spaced,
    "closing words": lambda grid: f"Here it is:\n\n{spaced(grid)}\n\nEach row has 1-9 once. Done!",
    "closing check": lambda grid: f"{spaced(grid)}\n\nTo check, row 1 is:\n{' '.join(grid[:9])}",
    "fence": lambda grid: f"```text\n{spaced(grid)}\n```",
    "labelled rows": lambda grid: spaced(grid, "Row {}: ", ", "),
    "bold labels": lambda grid: spaced(grid, "- **Row {}:** "),
    "numbered rows": lambda grid: spaced(grid, "{}. "),
    "list in a sentence": lambda grid: f"Thus we get {as_lists(grid)}, which is all.",
    "list that ends a sentence": lambda grid: f"The answer is {as_lists(grid)}.",
    "rows that end a sentence": lambda grid: f"It is {as_lists(grid)}.".replace("], ", "],\n"),
    "flat list": lambda grid: f"Thus we get {list(map(int, grid))}, which is all.",
    "json": lambda grid: f'{{"solution": {as_lists(grid)}}}',
    "indented json": lambda grid: json.dumps(as_lists(grid), indent=2),
    "on the first row": lambda grid: f"So the answer is: {spaced(grid)}",
    "other tags": lambda grid: f"<solution>{spaced(grid)}</solution><|im_end|>",
    "html breaks": lambda grid: spaced(grid).replace("\n", "<br>"),
    "hashes": lambda grid: f"#### {grid}",
    "bullets and ticks": lambda grid: spaced(grid, "* ").replace("\n", " ✓\n"),
    "checked columns": lambda grid: spaced(grid) + "\n" + spaced(columns(grid), "Column {}: "),
    "latex": latex,
    "coloured latex": lambda grid: latex(grid).replace("5", r"\color{blue}{5}"),
    "latex on one line": lambda grid: "We get " + latex(grid).replace("\n", " ") + " at last.",
    "boxed": lambda grid: f"$\\boxed{{{grid}}}$",
    **{form: lambda grid, form=form: write_grids(form, [grid]) for form in GRIDS},
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "frame",
    [
        "{final}",
        "{reasoning}A draft:\n{draft}\nThat was wrong.\n{final}",
        "{draft}\n<ANSWER>{final}</Answer>\nBefore that I had\n{draft}",
        "<answer>{draft}</answer> No, wait. <answer>\n{final}\n</answer>",
        "<think>{reasoning}<answer>{draft}</answer></think>{final}",
        "{draft}</think>{final}",
        "{final}\n<think>{draft}</think>",
    ],
    ids=range(7),
)
def test_only_the_final_answer_counts(style, frame):
    right, wrong = map(STYLES[style], (RIGHT, WRONG))
    assert grade(COCI_1, frame.format(reasoning=REASONING, draft=wrong, final=right)) == "correct"
    assert grade(COCI_1, frame.format(reasoning=REASONING, draft=right, final=wrong)) == "altered"


@pytest.mark.parametrize(
    "ending",
    [
        "<answer>I give up</answer>",
        "<answer></answer>",
        "<answer>5 2 4",
        f"No, it is:\n{spaced(WRONG[:72])}",
        f"No, it is:\n{spaced(changed(WRONG, 3, 'Q'))}",
        f"No, it is:\n{spaced(WRONG[9:27])}",
        f"No, it is {WRONG[:80]}",
        f"No, it is {as_lists(WRONG)[:7]} at last.",
    ],
)
def test_a_draft_never_stands_in_for_an_answer_that_cannot_be_read(ending):
    assert grade(COCI_1, f"{spaced(RIGHT)}\n{ending}") == "unreadable"


def test_thinking_that_never_ends_has_no_answer():
    assert grade(COCI_1, f"<think>{spaced(RIGHT)}") == "unreadable"


@pytest.mark.parametrize("text", ["Puzzle:\n{p}\nSolution:\n{s}", "{p},{s}", "{p}\n{s}"])
def test_an_answer_may_quote_the_puzzle_first(text):
    assert grade(COCI_1, text.format(p=COCI_1, s=RIGHT)) == "correct"


@pytest.mark.parametrize(
    "answer",
    [None, "", "no idea", float("nan"), 7, 10**5000, [], [[1]], {}, object(), b"\xff", "1" * 80,
     pattern(6), [[{}] * 9] * 9, "\ud800" * 81, 'a,"b\r\n' * 99, pa.scalar(None, pa.string()),
     pa.scalar(None), [[10**30] * 9] * 9, "[" * 9999, "\\" * 9999, "<answer>" * 999],
    ids=lambda answer: type(answer).__name__,
)  # fmt: skip
def test_a_bad_answer_never_raises(answer):
    assert grade(COCI_1, answer) == "unreadable"


def test_a_missing_value_that_refuses_comparison_is_unreadable():
    class Missing:  # as pandas.NA does
        __ne__ = __eq__ = __bool__ = __hash__ = None

    assert grade(COCI_1, Missing()) == grade(COCI_1, [Missing()] * 81) == "unreadable"


def test_an_answer_in_a_field(run):
    reply = f"{spaced(WRONG)}\nOops.\n<answer>{spaced(RIGHT)}</answer>"
    text = f'puzzle,reply\n{COCI_1},"{reply}"\n'
    assert run("--answer-field", "reply", text=text).out == "OK correct\n"


def keyed(grid):
    return {f"row {number}": row for number, row in enumerate(as_lists(grid), 1)}


ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth".split()  # noqa: SIM905
FINALS = {
    "indented object": lambda grid: json.dumps({"solution": as_lists(grid)}, indent=2),
    "rows in a string": lambda grid: json.dumps({"why": "5\nand 6", "answer": spaced(grid)}),
    "a key for each row": lambda grid: json.dumps(keyed(grid)),
    "the puzzle last": lambda grid: json.dumps({"solution": grid, "puzzle": COCI_1}),
    "ordinals": lambda grid: "\n".join(
        f"{word} row: {' '.join(row)}" for word, row in zip(ORDINALS, chunks(grid, 9), strict=True)
    ),
    "equations": lambda grid: "\n".join(f"R{n} = {x}" for n, x in enumerate(as_lists(grid), 1)),
    "a heading for each row": lambda grid: spaced(grid, "Row {}:\n"),
    "another language": lambda grid: spaced(grid, "第{}行："),
    "end token": lambda grid: spaced(grid) + "<｜end▁of▁sentence｜>",
}


@pytest.mark.parametrize("style", FINALS)
def test_a_final_answer_in_any_style_replaces_a_draft(style):
    swapped = RIGHT[:2] + RIGHT[3] + RIGHT[2] + RIGHT[4:]
    assert grade(COCI_1, f"{spaced(WRONG)}\nNo:\n{FINALS[style](RIGHT)}") == "correct"
    assert grade(COCI_1, f"{spaced(RIGHT)}\nNo:\n{FINALS[style](swapped)}") == "invalid"


BOXES = "".join(RIGHT[cell] for box in direct.houses() if box[8] - box[0] == 20 for cell in box)
CHECKS = {
    "sorted": spaced("123456789" * 9, "Row {}: ", ","),
    "all houses": "\n".join(spaced(x, "House {}: ") for x in (RIGHT, columns(RIGHT), BOXES)),
    "a few rows": spaced(RIGHT[:27], "Row {}: "),
    "bare columns": "Transposed:\n" + spaced(columns(RIGHT)),
    "sums": "Sums: " + "45 " * 27,
    "additions": spaced(RIGHT, "Row {}: ", "+").replace("\n", " = 45\n"),
    "ranges": "\n".join(f"House {number} has 1-9" for number in range(1, 28)),
    "boxes as squares": "\n".join(f"Box:\n{x[:3]}\n{x[3:6]}\n{x[6:]}" for x in chunks(BOXES, 9)),
    "empty lines": "\n" * 100_000,
}


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("start", ["", "Row {}: "])
def test_a_check_is_no_new_answer(check, start):
    assert grade(COCI_1, f"{spaced(RIGHT, start)}\n{CHECKS[check]}") == "correct"


def test_what_only_looks_like_a_check():
    assert grade(COCI_1, f"{spaced(RIGHT)}\nNo:\n{spaced(RIGHT[9:] + RIGHT[:9])}") == "altered"
    assert grade(COCI_1, f"{spaced(columns(RIGHT))}\nNo:\n{spaced(RIGHT)}") == "correct"
    for ending in (" and ".join(changed(RIGHT, 2, "5")), "\n".join(f"it is {x}" for x in WRONG)):
        assert grade(COCI_1, f"{spaced(RIGHT)}\nNo, {ending}") == "unreadable"


def test_a_tag_that_is_only_mentioned():
    assert grade(COCI_1, f"<answer>{RIGHT}</answer> is in <answer></answer> as asked") == "correct"


def test_the_last_message_of_the_assistant_is_the_answer(run):
    def chat(*contents):
        roles = ["user", "assistant"] * 3
        return [{"role": r, "content": text} for r, text in zip(roles, contents, strict=False)]

    assert grade(COCI_1, chat(COCI_1, WRONG, "Sure?", RIGHT, WRONG)) == "correct"
    assert grade(COCI_1, chat(COCI_1, [{"type": "text", "text": RIGHT}])) == "correct"
    assert grade(COCI_1, chat(COCI_1, RIGHT)[1:]) == "correct"
    assert grade(COCI_1, chat(RIGHT)) == grade(COCI_1, chat(RIGHT, None)) == "unreadable"
    assert grade(COCI_1, {"answer": spaced(RIGHT)}) == "correct"
    messages = [{"role": "system", "content": "Be brief."}, *chat(f"Solve {COCI_1} now", RIGHT)]
    text = json.dumps({"messages": messages})
    assert run("--answer-field", "messages", text=text) == (0, "OK correct\n", "")
