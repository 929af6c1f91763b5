"""Of a structured reply, only what the model said to the user is graded."""

import json
from types import SimpleNamespace

import pytest
from makers import pattern

from csp_sudoku import audit, grade

PUZZLE, RIGHT, WRONG = "1..4..1..1..4.2.", "1234341221434321", "1234341221434312"


def message(said, thought):
    return {"role": "assistant", "content": said, "reasoning_content": thought}


def blocks(said, thought):
    return [{"type": "thinking", "thinking": thought}, {"type": "text", "text": said}]


def output(said, thought):
    parts = [{"type": "output_text", "text": said}]
    return [
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": thought}]},
        {"type": "message", "role": "assistant", "content": parts},
    ]


def gemini(said, thought):
    return {"role": "model", "parts": [{"text": said}, {"text": thought, "thought": True}]}


def completion(said, thought):
    return {"id": "a", "choices": [{"index": 0, "message": message(said, thought)}]}


STRUCTURES = {
    "chat completion": completion,
    "batch line": lambda *both: {"custom_id": "a", "response": {"body": completion(*both)}},
    "text completion": lambda said, thought: {"choices": [{"text": said, "reasoning": thought}]},
    "chat": lambda *both: [message(both[1], ""), {"role": "user", "content": "?"}, message(*both)],
    "messages": lambda *both: {"messages": [{"role": "user", "content": both[1]}, message(*both)]},
    "response": lambda *both: {"text": {"format": {"type": "text"}}, "output": output(*both)},
    "output": output,
    "anthropic": lambda *both: {"type": "message", "role": "assistant", "content": blocks(*both)},
    "blocks": blocks,
    "gemini": lambda *both: {"candidates": [{"content": gemini(*both)}]},
    "gemini chat": lambda *both: [{"role": "user", "parts": [{"text": both[1]}]}, gemini(*both)],
    "ollama chat": lambda *both: {"model": "m", "message": message(*both), "done": True},
    "ollama": lambda said, thought: {"response": said, "thinking": thought, "context": [1, 2]},
    "channels": lambda *both: [message(*both), message(*both[::-1]) | {"channel": "analysis"}],
    "langchain": lambda said, thought: [{"type": "human", "content": thought}, {"type": "ai", "content": said}],
    "bedrock": lambda said, thought: {"output": {"message": {"role": "assistant", "content": [{"reasoningContent": {"text": thought}}, {"text": said}]}}},
    "text, then a call": lambda said, thought: {"role": "model", "parts": [{"text": said}, {"functionCall": {"args": thought}}]},
    "split parts": lambda said, thought: gemini(said[:9], thought) | {"parts": [{"text": said[:9]}, {"text": said[9:]}]},
    "commentary": lambda *both: {"output": [message(*both), message(*both[::-1]) | {"phase": "commentary"}]},
    "pipeline": lambda said, thought: [{"generated_text": said}],
    "own keys": lambda said, thought: {"n": 1, "mine": said, "scratchpad": thought, "given": PUZZLE},
    "own keys beside a message": lambda said, thought: {"rows": said, "message": "Done", "trace": thought},
    "a grid and more": lambda said, thought: {"grid": said, "second_try": thought},
    "data": lambda said, thought: {"data": said, "message": "ok", "plan": thought},
    "generations": lambda said, thought: {"generations": [[{"text": said, "type": "ChatGeneration"}]]},
    "own schema": lambda said, thought: {"answer": said, "explanation": thought},
}  # fmt: skip


def as_objects(value):
    if isinstance(value, dict):
        return SimpleNamespace(**{key: as_objects(item) for key, item in value.items()})
    return list(map(as_objects, value)) if isinstance(value, list) else value


MARKUP = [
    "<reasoning>{1}</reasoning>{0}",
    "{0}<Thinking>{1}",
    "[THINK]{1}[/THINK]{0}",
    "◁think▷{1}◁/think▷{0}",
    "<seed:think>{1}</seed:think>{0}",
    "<|begin_of_thought|>{1}<|end_of_thought|>{0}",
    "<|channel|>analysis<|message|>{1}<|end|><|start|>assistant<|channel|>final<|message|>{0}",
    "analysisWe try {1}.assistantfinal{0}",
    "<|channel>thought\n{1}<channel|>{0}",
    "<|open|>think<|sep|>{1}<|close|>think<|sep|><|open|>response<|sep|>{0}<|close|>response<|sep|>",
    "Here is my thought process:\n{1}\nHere is my response:\n{0}",
    "<thought_process>{1}</thought_process>{0}",
    "Thinking...\n{1}\n...done thinking.\n{0}",
    '<details type="reasoning" done="true">{1}</details>{0}',
    "[Step 1] There are two choices: 2 or 3.\n<think>{1}</think>{0}",
    'Here: {{"answer": "{0}", "reasoning": "{1}"}}',
]
CASES = [(RIGHT, WRONG, "correct"), (WRONG, RIGHT, "altered"), ("No idea.", RIGHT, "unreadable")]


@pytest.mark.parametrize("name", STRUCTURES)
@pytest.mark.parametrize("write", [lambda value: value, json.dumps, str, as_objects])
def test_only_what_was_said_is_graded(name, write):
    replies = [
        write(STRUCTURES[name](f"So: {said}", f"Try {thought}")) for said, thought, _ in CASES
    ]
    expected = [case[2] for case in CASES]
    assert [grade(PUZZLE, reply) for reply in replies] == expected
    assert audit([PUZZLE] * 3, replies)["grade"] == expected


@pytest.mark.parametrize("markup", MARKUP)
@pytest.mark.parametrize("said, thought, expected", CASES)
def test_reasoning_is_left_out_however_it_is_marked(markup, said, thought, expected):
    assert grade(PUZZLE, markup.format(said, thought)) == expected


@pytest.mark.parametrize(
    "reply",
    [
        {"trace": RIGHT},
        {"role": "assistant", "content": None, "plan": RIGHT},
        {"prompt": RIGHT, "expected": RIGHT, "label": RIGHT},
        {"mine": RIGHT, "final_answer": None},
        {"role": "user", "content": RIGHT},
        [{"type": "text", "text": RIGHT}, {"type": "audio", "data": "AAAA"}],
        json.dumps(completion("No.", RIGHT))[:-3],
        f"ChatCompletion(choices=[Choice(message=Message(content='No.', reasoning='{RIGHT}'))])",
        f"<|channel|>analysis<|message|>{RIGHT}",
    ],
    ids=range(9),
)
def test_a_structure_that_is_not_understood_is_unreadable(reply):
    assert grade(PUZZLE, reply) == "unreadable"


def test_a_value_that_contains_itself():
    rows, reply = [], {}
    rows += [rows] * 4
    reply |= {"a": reply, "b": reply, "grid": rows}
    for value in rows, reply, {"puzzle": rows}, [reply] * 16:
        assert grade(PUZZLE, value) == "unreadable"
        columns = audit([value, PUZZLE], [RIGHT, value])
        assert (columns["verdict"], columns["grade"]) == ([None, "OK"], [None, "unreadable"])


def test_the_grid_in_a_models_own_json_is_graded():
    rows = [[int(digit) for digit in RIGHT[at : at + 4]] for at in range(0, 16, 4)]
    numbered = [{"row": number, "digits": row} for number, row in enumerate(rows, 1)]
    by_key = {"why": "So.", **{f"row{number}": row for number, row in enumerate(rows, 1)}}
    for reply in (
        {"correct_grid": rows},
        {"solved": True, "rows": rows},
        {"answer": numbered},
        by_key,
    ):
        assert grade(PUZZLE, reply) == grade(PUZZLE, json.dumps(reply)) == "correct"


def test_an_opening_phrase_alone_marks_no_reasoning():
    assert grade(PUZZLE, f"Here is my thought process:\nSo it is {RIGHT}") == "correct"


@pytest.mark.parametrize(
    "field, reply",
    [
        ("reply", [RIGHT, WRONG]),
        ("reply", [{"text": RIGHT}, {"text": WRONG}]),
        ("reply.text", [{"text": RIGHT}, {"text": WRONG}]),
        ("reply", {"choices": [{"message": message(x, "")} for x in (RIGHT, WRONG)]}),
    ],
)
def test_several_answers_are_an_error(run, field, reply):
    result = run("--answer-field", field, text=json.dumps({"puzzle": PUZZLE, "reply": reply}))
    assert (result.status, result.out, "several answers" in result.err) == (2, "ERROR\n", True)
    assert grade(PUZZLE, reply) == "unreadable"


@pytest.mark.parametrize(
    "ending, expected",
    [
        ("No. Final answer:\n1 4 2 3", "unreadable"),
        ("No. Final answer:\n1 3 2 4", "unreadable"),  # as it happens, that is a column
        ("The first column is\n1 3 2 4", "correct"),
        ("Check: the columns are 1324, 2413, 3142, 4231.", "correct"),
    ],
)
def test_a_new_row_means_that_the_grid_was_not_final(ending, expected):
    assert grade(PUZZLE, f"1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n{ending}") == expected


@pytest.mark.parametrize("start, end", [("THINK", "/THINK"), ("BEGIN_THINK", "END_THINK")])
def test_reasoning_in_square_brackets(start, end):
    reply = f"1234341221434321\n[{start}]\n1234341221434312\n[{end}]"
    assert grade("1..4..1..1..4.2.", reply) == "correct"


def test_numbered_rows_go_by_their_numbers():
    grid = pattern(16)
    rows = {f"row{at + 1}": grid[16 * at : 16 * at + 16] for at in range(16)}
    assert grade("." + grid[1:], json.dumps(rows, sort_keys=True)) == "correct"


@pytest.mark.parametrize(
    "key, expected",
    [("decoded_grid", "correct"), ("code", "unreadable"), ("executableCode", "unreadable")],
)
def test_only_a_whole_word_makes_a_field_code(key, expected):
    assert grade("." + pattern(9)[1:], json.dumps({key: pattern(9)})) == expected


def test_a_list_of_texts_with_no_grid_is_one_unreadable_answer(run):
    record = {"puzzle": "1..4..1..1..4.2.", "reply": ["Let me think.", "I give up."]}
    assert run("--answer-field", "reply", text=json.dumps(record)) == (0, "OK unreadable\n", "")
