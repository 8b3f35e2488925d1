"""Induction over integers, and conjectured lemmas about sums, products and recursions."""
