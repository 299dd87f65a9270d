"""Training rows that pair the text of a geometry problem with the facts that it states."""
