"""Typeset the AST of a claim or definition as MathML.

Names are resolved as the compiler resolves them, so a symbol such as √ or ∑ appears only for the built-in function. A
name that a definition, a parameter or a `for` clause shadows is printed as a plain identifier.
"""
