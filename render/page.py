"""The whole picture, in one column to suit a phone: caption, close-up, galaxy, legend.

Lengths are in page units, the page being 1000 wide, so that all but the galaxy looks the same size on a screen
however large the map grows.
"""

import math

from PIL import Image

from render import chart, legend, overlay, palette, score_board, sheet, text, tiles
from render.galaxy import Galaxy
from render.geometry import APOTHEM, RADIUS
from render.panel import LONGEST_SIDE, Panel
from render.pen import Pen
from render.sprites import paste
from rules.engine.pictures import Chart, Picture, PlayerSheet, ScoreBoard

_WIDTH = 1000
_MARGIN = 18
_CAPTION_SIZE = 32
_CAPTION_LINE = 42
_CAPTION_LINES = 3
_CLOSE_UP_ALONE = 470  # radii
_CLOSE_UP_ABOVE_GALAXY = 270
_LARGEST_MAP_TILE = 160
_TALLEST_GALAXY = 1500


def compose(picture: Picture) -> Image.Image:
    page = Panel(picture.caption)
    match picture.panel:
        case ScoreBoard() as board:
            score_board.lay_out(page, board)
        case PlayerSheet() as player:
            sheet.lay_out(page, player)
        case Chart() as history:
            chart.lay_out(page, history)
        case None:
            return _map(picture)
    return page.image()


def _map(picture: Picture) -> Image.Image:
    galaxy, close_up = Galaxy.arrange(picture), picture.close_up
    lines = text.wrap(picture.caption, _CAPTION_SIZE, _WIDTH - 4 * _MARGIN, _CAPTION_LINES)
    legends = legend.for_map(picture) if galaxy else legend.for_close_up(picture)

    # Page units to a tile unit.
    close_zoom = (_CLOSE_UP_ABOVE_GALAXY if galaxy else _CLOSE_UP_ALONE) / RADIUS
    map_zoom = _map_zoom(galaxy) if galaxy else 0

    close_up_top = _MARGIN + (len(lines) * _CAPTION_LINE + _MARGIN if lines else 0)
    galaxy_top = close_up_top + (2 * APOTHEM * close_zoom + _MARGIN if close_up else 0)
    legend_top = galaxy_top + (galaxy.box.height * map_zoom + _MARGIN if galaxy else 0)
    height = legend_top + sum(part.height for part in legends) + _MARGIN

    scale = _scale(height, map_zoom)
    image = Image.new("RGB", (int(_WIDTH * scale), int(height * scale)), palette.BACKGROUND)
    pen = Pen.on(image, scale).at(_WIDTH / 2, 0)
    for number, line in enumerate(lines):
        pen.at(0, _MARGIN + (number + 0.5) * _CAPTION_LINE).write(line, _CAPTION_SIZE)
    if close_up:
        here = pen.at(0, close_up_top, close_zoom).at(0, APOTHEM)
        paste(image, tiles.system(close_up, round(here.scale * RADIUS)), here)
        if close_up.hex is not None:
            tiles.label(here, close_up.hex.label)
        for sprite in overlay.sprites(close_up):
            sprite.lay(image, here)
    for part in legends:
        art = legend.art(part, scale)
        image.paste(art, ((image.width - art.width) // 2, round(legend_top * scale)))
        legend_top += part.height
    if galaxy:
        box = galaxy.box
        galaxy.paint(image, pen.at(0, galaxy_top, map_zoom).at(-(box.left + box.right) / 2, -box.top))
    return image


def _map_zoom(galaxy: Galaxy) -> float:
    box = galaxy.box
    return min((_WIDTH - 2 * _MARGIN) / box.width, _TALLEST_GALAXY / box.height, _LARGEST_MAP_TILE / RADIUS)


def _scale(height: float, map_zoom: float) -> float:
    """Pixels to a page unit."""
    most = LONGEST_SIDE / max(_WIDTH, height)
    if not map_zoom:
        return min(1, most)
    radius = min(tiles.MAP_RADIUS, most * map_zoom * RADIUS)
    if radius > 64:
        # Few sizes, so that a longer caption or one more tile seldom means drawing every tile afresh.
        radius = 8 * math.floor(radius / 8)
    return min(most, radius / (map_zoom * RADIUS))
