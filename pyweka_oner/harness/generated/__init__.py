"""Generated cases, and the search for a small one that fails."""
