"""A user's own table. This needs pandas, and none of the mathematics depends on it."""

from .reading import read_table

__all__ = ["read_table"]
