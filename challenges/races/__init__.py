"""Live races."""
