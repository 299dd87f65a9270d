"""Hub code: the configuration, the model and its image encoders."""
