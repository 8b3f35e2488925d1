"""Comparisons with transcendental functions: interval subdivision and the mean value theorem."""
