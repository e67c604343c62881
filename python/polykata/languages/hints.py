"""Advice that holds in any language. Each language's own hints.py says when it applies."""

NO_INPUT = (
    "Nobody types anything while an answer is graded. Remove the code that reads input: "
    "your function gets all it needs as arguments."
)
NO_LIBRARIES = "Only the language's standard libraries and your own files can be imported."
NO_QUOTES = "That is a string. Leave out the quotes."
RETURN_IT = "Return the answer: printing it is not enough. Check that every path returns a value."
CALL_IT = "That is a function or a constructor, and not a value that it makes. Call it."
