"""z3 as an untrusted oracle for satisfiability, unsatisfiable cores and models."""
