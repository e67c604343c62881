"""Starting a new kata."""
