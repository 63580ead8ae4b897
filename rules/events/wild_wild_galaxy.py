"""Wild, Wild Galaxy: nine action cards, a relic and a hero go further than they say."""

from rules import catalog
from rules.core import preparation
from rules.core.preparation import Moment
from rules.engine.rule import Rule
from rules.engine.state import Game
from rules.engine.words import blockquote

event = Rule("galactic-events", "wild-wild-galaxy")

event.rewrites("action-cards:direct-hit", "mechs", True)
event.rewrites("action-cards:flank-speed", "bonus", 2)
event.rewrites("action-cards:maneuvering-jets", "cancels-all", True)
event.rewrites("action-cards:morale-boost", "bonus", 2)
event.rewrites("action-cards:sabotage", "takes-the-card", True)
event.rewrites("action-cards:shields-holding", "ground-combat", True)
event.rewrites("action-cards:skilled-retreat", "places-token", False)
event.rewrites("action-cards:war-machine", "discount", 5)
event.rewrites("action-cards:diplomatic-pressure", "notes", 3)
event.rewrites("relics:stellar-converter", "any-target", True)
event.rewrites("leaders:adjudicator-baal", "any-target", True)


@preparation.at(event, Moment.START)
def list_the_changes(game: Game) -> None:
    game.tell(f"**{event.name}** changes these cards.{blockquote(catalog.faces[event.face].summary)}")
