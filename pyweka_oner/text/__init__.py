"""Tables as text and HTML, whatever they hold."""
