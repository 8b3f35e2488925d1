"""Optima and roots over infinite domains: locate the point numerically, then prove that it is the solution."""
