"""Install Lean, build the library, and run worker processes."""
