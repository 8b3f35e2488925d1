"""Independent verification of every verdict, without the worker."""
