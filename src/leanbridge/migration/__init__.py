"""Rewrite the files of an earlier release so that they keep their meaning."""
