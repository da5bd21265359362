"""Attempts: starting, saving and finishing a game, and watching it again."""
