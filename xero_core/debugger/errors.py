"""The one failure of the engine that a session outlives."""


class Refused(Exception):
    """A request cannot be met. The message is for the user."""
