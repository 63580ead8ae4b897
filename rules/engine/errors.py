"""The one error that a player is meant to read."""


class Refused(Exception):
    """A request that the game does not allow. The message says why, in the game's words."""


class Stale(Refused):
    """An answer to a question that is no longer open."""

    def __init__(self) -> None:
        super().__init__("That question is no longer open, so nothing changed.")
