"""Name resolution and elaboration from the AST to the typed IR. Trusted."""
