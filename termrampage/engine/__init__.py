"""The rules: a deterministic world that takes one Input a tick and does no I/O."""
