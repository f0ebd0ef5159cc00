"""Compare two answers, and sum up what the comparisons of a file found."""
