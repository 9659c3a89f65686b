"""Programs that run in a worker on the client's behalf."""
