"""Finds programs for problems that have only answers."""
