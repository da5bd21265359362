"""A game that exists only here, to show that one needs nothing outside its own folder."""
