"""The type language."""
