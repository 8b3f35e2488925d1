"""The files that `leanbridge init` writes."""
