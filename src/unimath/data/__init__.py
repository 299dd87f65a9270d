"""Makes training data: generated problems, programs found by search, and explanations from a teacher model."""
