"""Load statements, query the cache, execute the checks, and write the records."""
