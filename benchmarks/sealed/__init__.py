"""What sealed play costs: a move, a crowd that is playing, and a round that closes."""
