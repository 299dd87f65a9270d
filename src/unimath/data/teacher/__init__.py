"""Explanations drafted by a chat model, and their review."""
