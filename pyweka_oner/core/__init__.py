"""Tables, and what every scheme does with one: match its columns, divide its rows, count."""
