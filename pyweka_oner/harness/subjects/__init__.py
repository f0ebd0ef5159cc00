"""What is put to the test: this package, or an object that the user gives."""
