"""Recipes, training data and the training run."""
