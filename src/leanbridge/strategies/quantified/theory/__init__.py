"""Instances of the rules in `Auto.Rule` for the non-polynomial functions that occur in a branch."""
