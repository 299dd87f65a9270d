"""The reasoner: a pretrained decoder-only model that writes programs for the problems that are left in doubt."""
