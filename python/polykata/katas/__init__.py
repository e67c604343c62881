"""The kata file and its hooks."""
