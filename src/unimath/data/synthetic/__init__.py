"""Seeded problems whose programs are right by construction."""
