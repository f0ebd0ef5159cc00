"""Real Weka inside this process."""
