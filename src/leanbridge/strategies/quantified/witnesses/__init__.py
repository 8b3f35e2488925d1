"""Witnesses and counterexamples: their search and their presentation."""
