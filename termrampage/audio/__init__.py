"""Sound events in, samples out."""
