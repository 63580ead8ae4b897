"""The scenario's rule, and who plays in it."""

from rules.core import scenarios
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat

ID = "liberation-of-ordinian"
SOL, XXCHA, CREUSS = "federation-of-sol", "xxcha-kingdom", "ghosts-of-creuss"
NAAZ_ROKHA, NEKRO, NOMAD = "naaz-rokha-alliance", "nekro-virus", "nomad"
ORDINIAN = "ordinian-codex4"  # the planet

scenario = Rule("layouts", ID)

scenarios.SCENARIOS[ID] = scenarios.Scenario(
    ID,
    nicknames=("liberation", "ordinian"),
    colours={CREUSS: "red"},
    barred_events={
        "minor-factions": "its map is fixed",
        "cultural-exchange-program": "it has leaders of its own",
        "civilized-society": "it has an objective that flips, and a way of winning of its own",
    },
)


def seat_of(game: Game, faction: str) -> Seat:
    seat = game.playing(faction)
    assert seat is not None
    return seat
