"""`grade`: from submissions to verdicts, marks and the output folder."""
