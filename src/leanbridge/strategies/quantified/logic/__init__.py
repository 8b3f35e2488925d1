"""First-order terms, proof terms, their serialization and their evaluation."""
