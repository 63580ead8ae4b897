"""The manual's example pictures."""

from io import BytesIO
from pathlib import Path

from PIL import Image

import render
from rules.core import panels, points, views
from rules.core.last_move import LastMove
from rules.engine.pictures import Picture
from simulation import setups
from simulation.match import Match
from simulation.setups import Request

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
PICTURED_SEED = 1
PICTURED_ROUND = 5
PICTURE_WIDTH = 1200


def examples() -> dict[str, Picture | None]:
    """From one game that the simulator plays to its end."""
    game = setups.open_lobby(Request(players=len(NAMES), sets="pok"), PICTURED_SEED)
    game.settings.name = "Friday Throne"
    for person, name in zip(game.room.people.values(), NAMES, strict=True):
        person.name = name
    match = Match(game, PICTURED_SEED)
    match.start()
    while match.game.round < PICTURED_ROUND or not match.game.recall(LastMove).paths or not match.game.active_system:
        match.step()
    game = match.game
    leader = points.leading(game)[0]
    view = views.view(game, leader)
    assert view.me
    found = {
        "galaxy": views.board(game),
        "scores": panels.score_board(views.view(game, None), views.race(game)),
        "sheet": panels.sheet(view, view.me, views.progress(game, leader)),
    }
    match.play()
    return found | {"chart": points.chart(match.game)}


def save(picture: Picture | None, path: Path) -> None:
    assert picture
    image = Image.open(BytesIO(render.draw(picture)))
    image.thumbnail((PICTURE_WIDTH, image.height), Image.Resampling.LANCZOS)
    image.save(path, quality=80)
