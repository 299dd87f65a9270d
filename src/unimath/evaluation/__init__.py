"""Scoring, calibration, voting and error analysis."""
