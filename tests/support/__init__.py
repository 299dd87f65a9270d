"""Tiny models, made-up data sets and local servers for the tests."""
