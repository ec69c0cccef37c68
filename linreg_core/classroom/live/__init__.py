"""The one mechanism under the demos."""
