"""Child processes, their limits, the line protocol and the sandbox."""
