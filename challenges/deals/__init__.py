"""Deals: what the solver knows of each, who may see its cards, and the pool of winnable ones."""
