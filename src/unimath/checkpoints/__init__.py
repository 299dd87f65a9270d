"""Building, loading, saving and publishing checkpoints."""
