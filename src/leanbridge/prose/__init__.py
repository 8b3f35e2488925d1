"""Formulas, quotations and references in prose, and the precheck of the written argument."""
