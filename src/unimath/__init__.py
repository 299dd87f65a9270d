"""UniMath."""
