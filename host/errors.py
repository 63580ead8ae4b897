"""Problems that the host can put right, told without giving the token away."""

import re

TOKEN_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}", re.ASCII)


class HostError(Exception):
    """The message is one line: what is wrong, and what to do."""


def without_tokens(text: str) -> str:
    """For text that may repeat a token that was pasted in the wrong place."""
    return TOKEN_SHAPE.sub("[token]", text)
