"""Level files in, checked levels out."""
