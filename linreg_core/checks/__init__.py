"""The one place where input is checked, and where dependent columns are named."""
