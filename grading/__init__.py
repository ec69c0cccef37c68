"""The homework's solutions, and what Otter needs to mark it. Not in the wheel, nor on the site."""
