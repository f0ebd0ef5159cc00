"""What the harness found, as text, JUnit XML and a web page."""
