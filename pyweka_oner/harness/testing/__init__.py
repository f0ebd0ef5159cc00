"""The harness in users' own test suites: an assertion, and a pytest plugin."""
