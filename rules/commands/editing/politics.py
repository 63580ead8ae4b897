"""Edits to points, objectives, laws, the speaker and the seating."""

from rules import catalog
from rules.commands.editing.draft import Draft, find_planet
from rules.commands.playing import named_card
from rules.core import decks, objectives, planets, points
from rules.core.agenda import motion
from rules.core.edits.applying import headline
from rules.engine import cards
from rules.engine.errors import Refused
from rules.engine.state import Game, Points, Seat, Zone
from rules.engine.words import count, listed, plain


def score(game: Game, seat: Seat, player: Seat, add: int | None, remove: int | None, reason: str | None = None) -> None:
    draft, amount = Draft(game, seat, player), (add or 0) - (remove or 0)
    if amount:
        total = points.POINTS(game, player) + amount
        if total < 0:
            raise Refused(f"{game.name(player)} has only {count(points.POINTS(game, player), 'point')}.")
        why = plain(reason) if reason else "set by hand"
        draft.patch.credit.append(Points(player, amount, why))
        change = f"{'gains' if amount > 0 else 'loses'} {count(abs(amount), 'point')}"
        draft.said.append(f"{change}{f' ({why})' if reason else ''}, making {total}")
    draft.submit()


def law(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None, planet: str | None = None) -> None:
    draft = Draft(game, seat)
    if add is not None:
        agenda = catalog.agendas[cards.id_of(named_card(game, add, decks.AGENDAS, what="agenda"))]
        if not agenda.law:
            raise Refused(f"{agenda.name} is a directive, and only a law stays in play.")
        said = f"puts the law **{agenda.name}** in play"
        if agenda.elects == "player":
            draft.subject = player
            draft.move(f"gains the law **{agenda.name}**", [agenda.face], Zone.PLAY, player)
        elif not agenda.elects.endswith("planet"):
            draft.move(said, [agenda.face], Zone.PLAY)
        elif planet is None:
            raise Refused(f"{agenda.name} is attached to a planet. Name it with the `planet` option.")
        else:
            target = find_planet(game, planet)
            draft.move(f"{said}, on {planets.name(game, target)}", [agenda.face], Zone.ATTACHED, at=target.id)
    if remove is not None:
        id = named_card(game, remove, decks.AGENDAS, what="agenda")
        if all(law.id != id for law in motion.laws(game)):
            raise Refused(f"{cards.entry_of(id).name} is not a law in play.")
        draft.move(f"discards the law **{cards.entry_of(id).name}**", [id], Zone.DISCARD)
    draft.submit()


def objective(game: Game, seat: Seat, player: Seat | None, add: str | None, remove: str | None) -> None:
    """With a player, what they have scored; without, which objectives are public."""
    draft, among = Draft(game, seat, player), (decks.STAGE_1, decks.STAGE_2, decks.SECRETS)
    public = [card.id for card in objectives.public(game)]
    if add is not None:
        entry = objectives.entry(id := named_card(game, add, *among, what="objective"))
        if id in public if player is None else player in objectives.scorers(game, id):
            raise Refused(f"{entry.name} is already {'public' if player is None else 'scored by them'}.")
        if player is None:
            draft.move(f"makes **{entry.name}** a public objective", [id], Zone.PLAY)
        else:
            said = f"has scored **{entry.name}**"
            own = entry.deck == "secret" and id not in public
            draft.move(said, [id] * (id not in public), Zone.SCORED if own else Zone.PLAY, player if own else None)
            draft.patch.credit.append(Points(player, entry.points, entry.name, id))
    if remove is not None:
        entry = objectives.entry(id := named_card(game, remove, *among, what="objective"))
        lines = [line for line in game.ledger if line.objective == id and player in (None, line.seat)]
        if not (id in public if player is None else lines):
            raise Refused(f"{entry.name} is not {'a public objective' if player is None else 'scored by them'}.")
        draft.patch.debit += lines
        if player is None:
            draft.move(f"returns **{entry.name}** to its deck, with any points scored for it", [id], None)
        else:
            back = Zone.HAND if decks.SECRETS.is_bots(game) else None
            draft.move(f"has not scored **{entry.name}**", [id] * (id not in public), back, player)
    draft.submit()


def speaker(game: Game, seat: Seat, player: Seat) -> None:
    if game.speaker == player:
        raise Refused(f"{game.name(player)} is the speaker already.")
    draft = Draft(game, seat, player)
    draft.said.append("takes the speaker token")
    draft.patch.speaker = player
    draft.submit()


def seating(game: Game, seat: Seat, player: Seat, place: int) -> None:
    if not 1 <= place <= len(game.seating):
        raise Refused(f"Places at the table run from 1 to {len(game.seating)}, clockwise.")
    slots = [
        system for other in game.seating for system in game.systems.values() if system.owner == other and system.hex
    ]
    hexes = [system.hex for system in slots]
    game.seating.remove(player)
    game.seating.insert(place - 1, player)
    if len(slots) == len(game.seating):  # the homes move with their owners
        for system in slots:
            system.hex = hexes[game.seating.index(system.owner or 0)]
    game.tell(headline(game, seat, seat, f"sets the seating, clockwise: {listed(map(game.name, game.seating))}"))
