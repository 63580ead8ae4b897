"""The turn from the Firmament into the Obsidian."""

from rules import catalog
from rules.catalog.schema import Breakthrough
from rules.core import galaxy, leaders, notes, technology
from rules.core.assimilation import Assimilated
from rules.core.effects import wealth
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Source
from rules.engine.records import Timing
from rules.engine.rule import Rule
from rules.engine.state import Game, Seat, Zone
from rules.engine.steps import Steps
from rules.engine.words import blockquote, listed
from rules.factions.firmament import plotting
from rules.factions.firmament.plotting import FIRMAMENT, OBSIDIAN, Unveil

HOME, HOLLOW_HOME = (catalog.tiles[catalog.factions[id].home or ""] for id in (FIRMAMENT, OBSIDIAN))
HOLLOW = dict(zip(HOME.planets, HOLLOW_HOME.planets, strict=True))

Rule("abilities", "nocturne")  # the lobby offers no faction that another one becomes

blade = Rule("abilities", "puppets-of-the-blade")


@blade.action(
    f"{blade.name}: become the Obsidian",
    barred=lambda game, use: None if game.companion or plotting.of(game, use.seat) else "You have no plot in play.",
)
def become_the_obsidian(game: Game, use: Use) -> Steps:
    if plotting.of(game, use.seat):
        game.expose("the plots")
    for card in list(game.cards.values()):
        if card.entry.faction == FIRMAMENT and card.entry.kind in (leaders.KIND, notes.KIND):
            cards.put(game, card.id, Zone.PURGED)
    game.tell(f"🌑 **{game.name(use.seat)} becomes the Obsidian.**")
    game.players[use.seat].faction = OBSIDIAN
    if not game.companion:
        leaders.deal(game, use.seat)
        for id in catalog.factions[OBSIDIAN].notes:
            cards.put(game, catalog.notes[id].face, Zone.HAND, use.seat)
    return [Unveil(use.seat)]


orchestra = Rule("abilities", "the-blades-orchestra")


@orchestra.on(Timing.WHEN, Unveil)
def turn_everything_over(game: Game, source: Source, unveil: Unveil) -> None:
    _flip_home(game, unveil.seat)
    _flip_cards(game)
    for plot in plotting.of(game, unveil.seat):
        card = cards.put(game, plot.face, Zone.PLAY, unveil.seat)
        against = listed(map(game.name, plot.puppets)) or "nobody"
        game.tell(f"🎭 **{card.name}** is revealed, against {against}.{blockquote(card.entry.summary)}")
    if game.companion:
        game.tell("-# Swap the leaders, planet cards and promissory note at the table.")


def _flip_home(game: Game, seat: Seat) -> None:
    """The planets keep their ids, and with them their units, tokens and controllers."""
    for system in game.systems.values():
        if system.tile == HOME.id and system.owner == seat:
            system.tile = HOLLOW_HOME.id
            galaxy.mark_used(game, HOLLOW_HOME.id)
    for planet in (*game.planets.values(), *game.purged.values()):
        planet.card = HOLLOW.get(planet.card, planet.card)
    own = [each for each in game.planets.values() if each.card in HOLLOW.values() and each.controller == seat]
    wealth.turn(game, own, orchestra.name, exhausted=False)


def _other_side(face: str) -> str | None:
    entry = catalog.faces[face]
    flips = entry.faction == FIRMAMENT and entry.kind in (technology.KIND, Breakthrough.kind)
    return f"{entry.kind}:{entry.reverse}" if flips else None


def _flip_cards(game: Game) -> None:
    """Whoever holds them, and under an assimilator token too. Flipping a card is not gaining one."""
    for card in list(game.cards.values()):
        if card.zone is Zone.PLAY and (face := _other_side(card.face)):
            cards.to_deck(game, card.id)
            cards.put(game, card.id.replace(card.face, face), Zone.PLAY, card.holder).exhausted = card.exhausted
            game.tell(f"**{card.name}** is turned over.{blockquote(catalog.faces[face].summary)}")
    for token in game.recall(Assimilated).technologies.values():
        token.face = _other_side(token.face) or token.face
