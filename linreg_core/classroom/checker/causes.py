"""The mistakes that any exercise can meet."""

PHRASES: dict[str, str] = {}
