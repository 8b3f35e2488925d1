"""Lean source for people: the printer and the Lake project."""
