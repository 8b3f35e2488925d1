"""The version of leanbridge."""

__version__ = "0.2.0"
