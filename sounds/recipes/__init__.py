"""How every effect and piece of music is made. `python -m sounds.recipes` rebuilds them."""
