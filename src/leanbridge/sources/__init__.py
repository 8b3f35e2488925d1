"""Readers that turn YAML and CSV into statements and tables, with source positions. Trusted."""
