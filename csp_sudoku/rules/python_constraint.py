"""Look inside python-constraint's problems and constraints, and test those on partial grids.

Only this file uses the library's private names. Check it before raising the library's version.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from math import lcm
from typing import Any

import constraint as library

from csp_sudoku.errors import PuzzleError
from csp_sudoku.layout import OWN, Rule

from .relations import Sum, all_different, plain_sum

ALL_DIFFERENT = library.AllDifferentConstraint()  # it holds no state, so one serves everywhere

Constraints = list[tuple[Any, Any]]  # each a constraint or a function, and its variables

# For each sum of the library: the attribute that has its total, or "" if the total is a variable;
# and 1 for at most, -1 for at least, or 0 for exactly.
_SUMS = {
    library.ExactSumConstraint: ("_exactsum", 0),
    library.MaxSumConstraint: ("_maxsum", 1),
    library.MinSumConstraint: ("_minsum", -1),
    library.VariableExactSumConstraint: ("", 0),
    library.VariableMaxSumConstraint: ("", 1),
    library.VariableMinSumConstraint: ("", -1),
}
_FINEST_FRACTION = 1000


class OpenProblem(library.Problem):  # type: ignore[misc]
    """A `Problem` whose variables and constraints can be read back.

    The library copies and prunes the domains before each search. That is skipped for a solver whose
    `prunes_nothing` is true, such as `EngineSolver`, which promises not to change them.
    """

    @classmethod
    def of(cls, domains: dict[Any, Any], constraints: Constraints) -> "OpenProblem":
        """Return the problem that has these very domains and constraints."""
        problem = cls()
        problem._variables, problem._constraints = domains, constraints
        return problem

    def addVariable(self, variable: Any, domain: Any) -> None:
        """Add a variable. A tuple is kept as it is, and made a `Domain` only for other solvers."""
        if type(domain) is tuple and domain and variable not in self._variables:
            self._variables[variable] = domain
        else:
            super().addVariable(variable, domain)

    def addConstraint(self, constraint: Any, variables: Any = None) -> None:
        """Add a constraint. A function is kept as it is, and wrapped only for other solvers."""
        if callable(constraint):
            self._constraints.append((constraint, variables))
        else:
            super().addConstraint(constraint, variables)

    def variable_names(self) -> tuple[Any, ...]:
        return tuple(self._variables)

    def all_constraints(self) -> Constraints:
        """Return each constraint with its variables, those that were given as strings too."""
        constraints = self._constraints[:]
        if self._str_constraints:
            parsed = library.compile_to_constraints(self._str_constraints, self._variables)
            constraints += [(constraint, names) for constraint, names, _ in parsed]
        return [each if each[1] else (each[0], list(self._variables)) for each in constraints]

    def pruned(self, picklable: bool = False) -> Any:
        """Return what the library's solvers take, after its preprocessing of fresh domains.

        That is the domains, the constraints, and the constraints by variable.
        """
        twin = copy(self)
        twin._variables = {name: library.Domain(x) for name, x in self._variables.items()}
        twin._constraints = [(as_constraint(x), names) for x, names in self._constraints]
        return library.Problem._getArgs(twin, picklable)

    def _getArgs(self, picklable: bool = False) -> Any:
        """Return what the library passes to the solver. This is its hook before every search."""
        if getattr(self._solver, "prunes_nothing", False):
            return dict(self._variables), self.all_constraints(), {}
        return self.pruned(picklable)


def as_plain_relation(constraint: Any, names: Sequence[str]) -> tuple[Any, Sequence[str]]:
    """Return a library constraint as a `Sum` or a plain function, with its variables.

    One that has no such form comes back as it is.
    """
    kind = type(constraint)
    if kind is library.FunctionConstraint and constraint._assigned:
        return constraint._func, names
    if kind is library.AllDifferentConstraint:
        return all_different, names
    is_plain_sum = kind is library.ExactSumConstraint and not constraint._multipliers
    if is_plain_sum and type(constraint._exactsum) is int:
        return plain_sum(constraint._exactsum), names
    return (kind in _SUMS and _as_sum(constraint, names)) or (constraint, names)


def with_known_kind(rule: Rule) -> Rule:
    """Turn a user's own constraint into a rule of the kind "sum", if it is a plain exact sum.

    An explanation can then offer another total for it. Any other rule comes back as it is.
    """
    constraint, cells = as_plain_relation(rule.value, rule.cells)
    is_sum = rule.kind == OWN and type(constraint) is Sum and constraint == Sum(constraint.total)
    return rule._replace(kind="sum", cells=tuple(cells), value=constraint.total) if is_sum else rule


def _as_sum(constraint: Any, names: Sequence[str]) -> tuple[Sum, Sequence[str]] | None:
    """Return one of the library's sums as a `Sum` of whole numbers, with its variables; or None."""
    (attribute, sign), factors = _SUMS[type(constraint)], constraint._multipliers or ()
    if attribute:
        total = getattr(constraint, attribute)
    else:
        total, names = 0, (constraint.target_var, *constraint.sum_vars)
        factors = -1, *(factors[:-1] or [1] * len(constraint.sum_vars))
    numbers = _as_whole([total, *(factors or [1] * len(names))])
    if len(numbers) != 1 + len(names):
        return None
    total, *factors = [number * (sign or 1) for number in numbers]
    return Sum(total, () if set(factors) == {1} else tuple(factors), sign != 0), names


def _as_whole(numbers: list[Any]) -> list[int]:
    """Scale numbers by one factor to whole ones: [1.5, 2] gives [3, 4]. Return [] if too fine."""
    if set(map(type, numbers)) == {int}:
        return numbers
    from fractions import Fraction  # only now, for the start-up time

    try:
        fractions = [Fraction(str(number)) for number in numbers]
    except ValueError:
        return []
    scale = lcm(*(fraction.denominator for fraction in fractions))
    return [int(fraction * scale) for fraction in fractions] if scale <= _FINEST_FRACTION else []


def as_constraint(constraint: Any) -> library.Constraint:
    """Return a function as a library constraint, and a constraint as it is."""
    if constraint is all_different:
        return ALL_DIFFERENT
    is_plain = not isinstance(constraint, library.Constraint)
    return library.FunctionConstraint(constraint) if is_plain else constraint


def is_all_different(constraint: object) -> bool:
    return constraint is all_different or type(constraint) is library.AllDifferentConstraint


def partial_check(
    constraint: Any, names: Sequence[str], size: int
) -> Callable[[Mapping[str, int]], Any]:
    """Return a function that says whether a constraint may yet hold, given some cells' digits."""
    constraint, digits_of = as_constraint(constraint), dict.fromkeys(names, range(1, size + 1))
    if constraint is ALL_DIFFERENT or type(constraint) is library.FunctionConstraint:
        return lambda digits: constraint(names, {}, digits)
    if not _looks_ahead(constraint):
        return lambda digits: constraint(names, _domains(digits_of), digits)
    if len(digits_of) < len(names):
        raise PuzzleError(f"a {type(constraint).__name__} cannot have a cell twice")
    # `preProcess` may prune the domains, and then remove the constraint from `active` as done.
    constraint, domains = copy(constraint), _domains(digits_of)
    active = [(constraint, names)]
    try:
        constraint.preProcess(names, domains, active, {name: [active[0]] for name in names})
    except ValueError:
        if all(domains.values()):  # else it has tripped over a domain that it emptied
            raise
    return lambda digits: (
        all(domains.values())
        and all(digits[name] in domains[name] for name in names if name in digits)
        and (not active or constraint(names, _domains(domains), digits))
    )


def _domains(digits_of: Mapping[str, Iterable[int]]) -> dict[str, library.Domain]:
    """Return new library domains, as a constraint may hide values in those that it is given."""
    return {name: library.Domain(digits) for name, digits in digits_of.items()}


def _looks_ahead(constraint: library.Constraint) -> bool:
    """Whether a constraint prunes the domains before the search, as a product does."""
    return type(constraint).preProcess is not library.Constraint.preProcess


def is_broken(constraint: Any, names: Sequence[str], givens: Mapping[str, int], size: int) -> bool:
    """Whether the givens, a digit by cell name, already break a constraint.

    There is no search, so it may be False although the blanks cannot be filled to satisfy it.
    """
    if isinstance(constraint, library.Constraint):
        constraint, names = as_plain_relation(constraint, names)
    if constraint is all_different:
        return not ALL_DIFFERENT(names, {}, givens)
    if not isinstance(constraint, library.Constraint):  # a function needs all its digits
        digits = list(map(givens.get, names))
        return None not in digits and not constraint(*digits)
    if _looks_ahead(constraint) and not givens.keys() >= set(names):
        return False
    return not partial_check(constraint, names, size)(givens)
