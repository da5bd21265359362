"""Klondike: hidden cards, a waste pile, and columns built down in alternating colours."""
