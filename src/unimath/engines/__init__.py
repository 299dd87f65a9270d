"""The ways to run a model, as fast as the hardware allows."""
