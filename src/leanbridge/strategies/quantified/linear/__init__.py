"""Linear arithmetic over the reals and the integers."""
