"""The tests on digits from which `definitions.py` builds each variant rule.

A predicate takes a setting, such as a difference, and then the digits. A function named `..._step`
reads one digit of many, as `Steps` describes: it returns the next state, or None if the rule is
broken, with `left` cells still to come.
"""

from collections.abc import Container
from typing import Any

DigitGroups = tuple[int, ...]  # of digits, as masks in which bit d stands for the digit d


def is_among(allowed: Container[int], digit: int) -> bool:
    return digit in allowed


def is_not(banned: int, digit: int) -> bool:
    return digit != banned


def rise_by(least: int, first: int, second: int) -> bool:
    return second - first >= least


def are_apart(gap: int, one: int, other: int) -> bool:
    return abs(one - other) >= gap


def differ_by(gap: int, one: int, other: int) -> bool:
    return abs(one - other) == gap


def have_ratio(ratio: int, one: int, other: int) -> bool:
    return one == other * ratio or other == one * ratio


def add_up_to(total: int, one: int, other: int) -> bool:
    return one + other == total


def fit_none(bans: tuple[Any, tuple[int, ...]], one: int, other: int) -> bool:
    """Whether two digits have none of the banned differences, ratios or sums.

    `bans` is the predicate for one such value, and the values.
    """
    fits, values = bans
    return not any(fits(value, one, other) for value in values)


def is_between(_: None, end: int, digit: int, other_end: int) -> bool:
    return end < digit < other_end or other_end < digit < end


def is_locked_out(gap: int, end: int, digit: int, other_end: int) -> bool:
    """Whether a line's ends differ by the gap or more, and a digit lies strictly outside them."""
    low, high = sorted([end, other_end])
    return high - low >= gap and not low <= digit <= high


def are_of_two_groups(groups: DigitGroups, one: int, other: int) -> bool:
    """Whether no group has both digits."""
    return not any(group >> one & group >> other & 1 for group in groups)


def point_alike(setting: tuple[int, int], pointer: int, digit: int) -> bool:
    """Whether an indexing clue holds for one cell of the house that it points into.

    `digit` is in the house's cell `number`. It must be `target` if and only if `pointer`, the digit
    in the clue's cell, is `number`.
    """
    number, target = setting
    return (pointer == number) == (digit == target)


def sandwich_step(state: tuple[int, int, int, Any], digit: int, left: int) -> Any:
    """Read a house, in which the digits between the two crusts, 1 and `top`, have a given sum.

    The state is the sum still missing, `top`, how many crusts are yet to come, and a mask of the
    filling's digits so far (None if not tracked). A house has each crust once, so the state need
    not say which came first.
    """
    owed, top, crusts, filling = state
    if digit in (1, top):
        crusts -= 1
    elif crusts == 1:
        if filling and filling >> digit & 1:
            return None
        owed, filling = owed - digit, None if filling is None else filling | 1 << digit
    if owed < 0 or (owed and not crusts) or not 0 <= crusts <= left:
        return None
    return owed, top, crusts, filling if crusts else None


def x_sum_step(state: tuple[int, int | None, Any], digit: int, _: int) -> Any:
    """Read an X-sum: the first X digits have a given sum, where X is the first digit.

    The state is the sum still missing, how many cells are yet to add (None at the start), and a
    mask of the digits so far (None if not tracked).
    """
    owed, cells, seen = state
    if cells == 0:
        return state
    if seen and seen >> digit & 1:
        return None
    owed, cells = owed - digit, (digit if cells is None else cells) - 1
    if owed < cells or (owed and not cells):
        return None
    return owed, cells, seen | 1 << digit if cells and seen is not None else None


def skyscraper_step(state: tuple[int, int, int], digit: int, left: int) -> Any:
    """Read a skyscraper clue.

    The state is how many must yet be seen, the highest so far, and the size.
    """
    unseen, highest, top = state
    if digit == highest:
        return None
    if digit > highest:
        unseen, highest = unseen - 1, digit
    is_broken = not (highest < top) <= unseen <= min(left, top - highest)
    return None if is_broken else (unseen, highest, top)


def renban_step(state: tuple[int, int, int], digit: int, _: int) -> Any:
    """Read a renban. The state is its length, and its lowest and highest digit so far."""
    length, low, high = state[0], min(state[1], digit), max(state[2], digit)
    return (length, low, high) if high - low < length else None


def nabner_step(banned: int, digit: int, _: int) -> int | None:
    """Read a nabner. The state is a mask of the digits so far and of their neighbours."""
    return None if banned >> digit & 1 else banned | 0b111 << digit - 1


def group_cycle_step(state: tuple[DigitGroups, DigitGroups], digit: int, _: int) -> Any:
    """Read a line that cycles through groups of digits, as an entropic or modular line does.

    The state is the groups not yet met, and those met, with the least recent first.
    """
    new, met = state
    for group in new or met[:1]:
        if group >> digit & 1:
            return tuple(x for x in new if x != group), (*(x for x in met if x != group), group)
    return None


def each_group_step(missing: DigitGroups, digit: int, left: int) -> Any:
    """Read cells that need a digit of each group. The state is the groups that are missing."""
    missing = tuple(group for group in missing if not group >> digit & 1)
    return missing if left or not missing else None


def quadruple_step(missing: tuple[int, ...], digit: int, left: int) -> Any:
    """Read a quadruple. The state is the digits that are still missing."""
    if digit in missing:
        at = missing.index(digit)
        missing = missing[:at] + missing[at + 1 :]
    return missing if len(missing) <= left else None


def count_step(state: tuple[int, int], digit: int, left: int) -> Any:
    """Read cells that must hold one digit an exact number of times.

    The state is the count that is still owed, and the digit.
    """
    owed, wanted = state
    owed -= 1 if digit == wanted else 0
    return (owed, wanted) if 0 <= owed <= left else None


def counting_circle_step(state: tuple[int, int], digit: int, left: int) -> Any:
    """Read counting circles for one digit d, which must be in exactly d of them or in none.

    The state is d and its count so far.
    """
    counted, count = state
    count += 1 if digit == counted else 0
    return (counted, count) if count == 0 or count <= counted <= count + left else None


def digital_root_step(owed: int, digit: int, left: int) -> int | None:
    """Read a cage with a digital root. The state is what its sum still lacks, modulo 9."""
    owed = owed - digit if owed >= digit else (owed - digit) % 9
    return owed if left or not owed else None
