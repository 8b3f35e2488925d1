"""Unfold sums, products and recursive calls by their definitions."""

from leanbridge.strategies.quantified.logic.terms import ONE, Term
from leanbridge.strategies.quantified.tableau.branch import Branch

_MAX_CALL_DISTANCE = 12  # in the decreasing argument, between two calls that unfolding connects


def connect_calls(branch: Branch) -> bool:
    """Unfold one call that is within `_MAX_CALL_DISTANCE` steps above another call or its base case."""
    calls = [atom for atom in branch.atoms if branch.problem.is_recursive(atom)]
    branch.unfolding_targets = branch.unfolding_targets or calls
    for atom in calls:
        definition = branch.problem.definitions[atom.data]
        starts = [
            other.args[definition.decreasing_index] for other in branch.unfolding_targets if other.data == atom.data
        ]
        starts.append(atom.args[0] - 1 if definition.kind == "range" else -ONE)
        distances = (branch.reduce_term(atom.args[definition.decreasing_index] - start) for start in starts)
        is_near = any(
            not distance.degree and 0 < distance.constant_term <= _MAX_CALL_DISTANCE for distance in distances
        )
        if is_near and any(branch.reduce_term(arg).degree for arg in atom.args) and unfold_call(branch, atom):
            return True
    return False


def unfold_call(branch: Branch, atom: Term) -> bool:
    """Assume the definition of the sum or call `atom`, unless that was done for equal arguments."""
    arguments = tuple(map(branch.reduce_term, atom.args))
    is_new = branch.mark_visited("unfolded", atom) and branch.mark_visited("unfolded", atom.data, arguments)
    return is_new and branch.assume(branch.problem.definitions[atom.data].fact.instantiate(*atom.args))
