"""The inputs of a kata beyond its named cases: from its hook, or from its types alone."""
