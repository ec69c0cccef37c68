"""The parts of the explorer that need pandas, which is imported only when it opens."""
