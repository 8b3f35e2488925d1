"""Results in machine-readable report formats."""
