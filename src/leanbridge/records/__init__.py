"""Provenance records and their reviews."""
