"""The lexer, the parser and the AST of the notation. Trusted."""
