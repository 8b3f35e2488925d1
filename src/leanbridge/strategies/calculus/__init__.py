"""Tactic scripts for derivatives and integrals."""
