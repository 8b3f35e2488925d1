"""Model-guided case splitting, which calls the other solvers on each branch."""
