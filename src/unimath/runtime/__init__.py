"""Solving with a loaded model, as fast as the hardware allows."""
