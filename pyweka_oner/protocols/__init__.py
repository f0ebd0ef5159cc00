"""What a learner, a model and a filter supply, and what they get in return."""
