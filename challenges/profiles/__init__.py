"""A player's public record."""
