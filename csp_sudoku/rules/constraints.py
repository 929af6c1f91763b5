"""How any constraint, or plain function, is put to some digits."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import Any

import constraint as library

from ..layout import Layout, Rule
from .values import Steps, Sum, all_different

ALL_DIFFERENT = library.AllDifferentConstraint()  # it holds no state, so one serves everywhere


def simplest(constraint: Any, names: Sequence[str]) -> tuple[Any, Sequence[str]]:
    """A library constraint as a plain value or function, if it is no more than that."""
    kind = type(constraint)
    if kind is library.AllDifferentConstraint:
        return all_different, names
    if kind is library.FunctionConstraint and constraint._assigned:
        return constraint._func, names
    if kind is library.ExactSumConstraint:
        total, factors = constraint._exactsum, tuple(constraint._multipliers or ())
        if len(factors) in (0, len(names)) and {*map(type, factors), type(total)} == {int}:
            return Sum(total, factors), names
    if kind is library.VariableExactSumConstraint and not constraint._multipliers:
        factors = (-1,) + (1,) * len(constraint.sum_vars)
        return Sum(0, factors), (constraint.target_var, *constraint.sum_vars)
    return constraint, names


def total_of(rule: Rule) -> int | None:
    """What a rule's digits must add up to, if it is a sum. That is its last constraint."""
    last, _ = simplest(*rule.constraints[-1])
    if isinstance(last, Steps) and last.has_total:
        return int(last.start[0])
    return last.total if isinstance(last, Sum) and not last.factors else None


def with_total(rule: Rule, total: int | None) -> Rule:
    """The same sum with another total, or with none."""
    *others, (last, cells) = rule.constraints
    if total is not None:
        is_steps = isinstance(last, Steps)
        others.append(
            (last._replace(start=(total, *last.start[1:])) if is_steps else Sum(total), cells)
        )
    return Rule(rule.name, tuple(others))


def as_constraint(constraint: Any) -> library.Constraint:
    if constraint is all_different:
        return ALL_DIFFERENT
    is_plain = not isinstance(constraint, library.Constraint)
    return library.FunctionConstraint(constraint) if is_plain else constraint


def judge(
    constraint: Any, names: Sequence[str], layout: Layout
) -> Callable[[Mapping[str, int]], Any]:
    """A function that says whether a constraint may yet hold, given some cells' digits."""
    constraint, domains = as_constraint(constraint), _full_domains(layout.size, layout.cell_names)
    if not _looks_ahead(constraint):
        return lambda digits: constraint(names, domains, digits)
    # It does some of its work by pruning the domains, and may then take itself off the list.
    constraint = copy(constraint)
    domains = domains | {name: library.Domain(domains[name]) for name in names}
    active = [(constraint, names)]
    constraint.preProcess(names, domains, active, {name: [active[0]] for name in names})
    return lambda digits: (
        all(digits[name] in domains[name] for name in names if name in digits)
        and (not active or constraint(names, domains, digits))
    )


@lru_cache(16)
def _full_domains(size: int, names: tuple[str, ...]) -> dict[str, library.Domain]:
    return {name: library.Domain(range(1, size + 1)) for name in names}


def _looks_ahead(constraint: library.Constraint) -> bool:
    """Whether it minds what the blanks can be, as a sum does."""
    return type(constraint).preProcess is not library.Constraint.preProcess


def is_broken(
    constraint: Any, names: Sequence[str], givens: Mapping[str, int], layout: Layout
) -> bool:
    """Whether these digits alone break it. One that only cannot be completed is not broken."""
    constraint, names = simplest(constraint, names)
    constraint = as_constraint(constraint)
    if not _looks_ahead(constraint):
        return not constraint(names, _full_domains(layout.size, layout.cell_names), givens)
    return givens.keys() >= set(names) and not judge(constraint, names, layout)(givens)
