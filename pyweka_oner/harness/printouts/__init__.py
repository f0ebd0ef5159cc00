"""Check a saved Weka result against its data."""
