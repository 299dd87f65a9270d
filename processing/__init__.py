"""Hub code: from a problem to the model's input, and from its output to a solution."""
