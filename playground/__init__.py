"""The real bot on a simulated Discord, in a browser. Its modules need the `playground` extra."""


class PlaygroundError(Exception):
    """The playground cannot start. The message is one line."""
