"""OneR: counts become entries, entries buckets, buckets rules, and the best rule a model."""
