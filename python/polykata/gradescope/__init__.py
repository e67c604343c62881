"""Gradescope: building an autograder bundle, and what runs inside it."""
