"""Rules on how an answer is written. Nothing imports this for a kata that has none."""
