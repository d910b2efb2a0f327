"""The SSH server: a hub that accepts connections, and the workers that play the games."""
