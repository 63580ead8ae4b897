"""Pictures of the galaxy, the scores and the players' sheets, drawn from plain data."""

from functools import lru_cache
from io import BytesIO

from render.alt_text import describe
from render.page import compose
from rules.engine.pictures import Picture

__all__ = ["describe", "draw"]


@lru_cache(maxsize=64)  # each is under a megabyte
def draw(picture: Picture) -> bytes:
    """The picture as a WebP file, drawn again only if it has changed. Safe to call from several threads at once."""
    file = BytesIO()
    # Encoding is most of the time taken, and method 0 is the fastest.
    compose(picture).save(file, "WEBP", quality=82, method=0)
    return file.getvalue()
