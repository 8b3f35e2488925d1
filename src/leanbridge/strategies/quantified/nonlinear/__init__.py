"""Polynomial arithmetic over the reals."""
