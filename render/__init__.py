"""Pictures of the galaxy and its tiles, drawn from public facts alone."""

from io import BytesIO

from render.page import compose
from rules.engine.pictures import Picture

__all__ = ["draw"]


def draw(picture: Picture) -> bytes:
    """The picture as a WebP file. Safe to call from several threads at once."""
    file = BytesIO()
    # Encoding is most of the time taken, and method 0 is the fastest.
    compose(picture).save(file, "WEBP", quality=82, method=0)
    return file.getvalue()
