"""OneR: counts become buckets, buckets a rule, and the best rule a model."""
