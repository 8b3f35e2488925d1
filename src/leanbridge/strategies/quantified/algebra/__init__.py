"""Polynomials over atoms, sign constraints on them, and the certificates of those constraints."""
