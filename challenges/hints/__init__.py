"""The solver's help: hints, solutions and reviews."""
