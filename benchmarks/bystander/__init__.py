"""What one greedy client costs everybody else. Linux only."""
