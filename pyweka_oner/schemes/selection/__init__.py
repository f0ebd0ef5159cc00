"""Attribute evaluators, and the searches that choose attributes with them."""
