"""The failure that the back end reports."""


class BackendError(Exception):
    """A correct program could not be linked or loaded. The message is for the user."""
