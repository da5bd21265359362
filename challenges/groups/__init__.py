"""Groups of people who compare their dailies."""
