"""Statement discovery, ids and dependency resolution. Trusted."""
