"""Planning inputs, putting them to an answer, comparing and shrinking."""
