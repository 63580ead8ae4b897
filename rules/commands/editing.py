"""The forms of `/edit`. An edit only records a fact: no ability fires because of it."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules import catalog
from rules.catalog.schema import Entry
from rules.commands.playing import fragment_ids, named_card, read_fragments
from rules.core import decks, edits, galaxy, objectives, planets, points, relics, technology, views
from rules.core.agenda import motion
from rules.core.edits import Patch
from rules.core.map_strings import GAP, HOME, read_entry
from rules.engine import cards, names
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.hexes import Hex
from rules.engine.pictures import Picture
from rules.engine.prompts import Prompt
from rules.engine.state import Card, CardId, Game, Planet, Points, Seat, Zone
from rules.engine.words import count, listed, plain, quoted

FARTHEST_RING = 30
HELD_KINDS = ("explorations", "promissory-notes", "leaders", "breakthroughs", "relics", "technologies", "objectives")


class Draft:
    """One edit as it is put together: its words and its patch."""

    def __init__(self, game: Game, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self.said: list[str] = []
        self.patch = Patch()
        self.from_hand: Seat | None = None

    def move(
        self, said: str, ids: Iterable[CardId], zone: Zone | None, holder: Seat | None = None, at: str = ""
    ) -> None:
        self.said.append(said)
        seen_by = [holder] if zone is Zone.HAND and holder is not None else None
        self.patch.cards |= {id: Card(id, zone, holder, at, seen_by=seen_by) if zone else None for id in ids}

    def submit(self) -> None:
        if not self.said:
            raise Refused("Say what to change, with `add` or `remove`.")
        if steps := edits.edit(self.game, self.seat, listed(self.said), self.patch, from_hand=self.from_hand):
            begin(self.game, self.seat, steps)


def _held(game: Game, player: Seat, face: str) -> Card:
    card = cards.held_copy(game, player, face)
    if card is None:
        raise Refused(f"{game.name(player)} does not have {catalog.faces[face].name}.")
    return card


def _give_and_take(
    draft: Draft, player: Seat, add: str | None, remove: str | None, read: Callable[[str], Entry]
) -> None:
    game, name = draft.game, draft.game.name(player)
    if add is not None:
        entry = read(add)
        if entry.copies == 1 and cards.held_copy(game, player, entry.face):
            raise Refused(f"{name} already has {entry.name}.")
        draft.move(f"give {name} **{entry.name}**", [_free_copy(game, entry, player)], Zone.PLAY, player)
    if remove is not None:
        card = _held(game, player, read(remove).face)
        draft.move(f"take **{card.name}** from {name}", [card.id], None)


def _free_copy(game: Game, entry: Entry, player: Seat) -> CardId:
    if entry.kind == technology.KIND or (entry.kind == "promissory-notes" and not entry.faction):
        return cards.own_copy(entry.face, player)
    copies = [cards.copy_id(entry.face, n) for n in range(entry.copies)]
    return next((id for id in copies if id not in game.cards or game.cards[id].holder is None), copies[0])


def relic(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None) -> None:
    draft = Draft(game, seat)
    _give_and_take(
        draft, player, add, remove, lambda t: cards.entry_of(named_card(game, t, decks.RELICS, what="relic"))
    )
    draft.submit()


def tech(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None) -> None:
    draft, known = Draft(game, seat), catalog.technologies.in_sets(game.sets)
    _give_and_take(draft, player, add, remove, lambda typed: names.entry(typed, known, "technology"))
    draft.submit()


def fragments(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None) -> None:
    draft, name = Draft(game, seat), game.name(player)
    if add is not None:
        wanted = read_fragments(add)
        draft.move(
            f"give {name} {relics.describe_fragments(wanted)}", fragment_ids(game, None, wanted), Zone.PLAY, player
        )
    if remove is not None:
        wanted = read_fragments(remove)
        draft.move(f"take {relics.describe_fragments(wanted)} from {name}", fragment_ids(game, player, wanted), None)
    draft.submit()


def holdable(sets: tuple[str, ...]) -> list[Entry]:
    """The cards that `/edit card` can put before a player, or for a secret objective, in their hand."""
    every = (entry for kind in HELD_KINDS for entry in catalog.shelves[kind].in_sets(sets))
    return [entry for entry in every if entry.kind != objectives.KIND or decks.deck_of(entry) is decks.SECRETS]


def card(
    game: Game,
    seat: Seat,
    player: Seat,
    add: str | None,
    remove: str | None,
    exhaust: str | None = None,
    ready: str | None = None,
) -> None:
    def read(typed: str) -> Entry:
        return names.entry(typed, holdable(game.sets), "card that a player can hold")

    draft, name = Draft(game, seat), game.name(player)
    if add is not None and read(add).kind == objectives.KIND:
        draft.move(f"put a secret objective in {name}'s hand", [read(add).face], Zone.HAND, player)
        add = None
    if remove is not None and read(remove).kind == objectives.KIND:
        if draft.said:
            raise Refused("Add one secret objective, or remove one, in each edit.")
        draft.move(f"return one of {name}'s secret objectives to the deck", [read(remove).face], None)
        draft.from_hand, remove = player, None
    _give_and_take(draft, player, add, remove, read)
    for typed, verb in ((exhaust, "exhaust"), (ready, "ready")):
        if typed is not None:
            held = _held(game, player, read(typed).face)
            draft.said.append(f"{verb} {name}'s **{held.name}**")
            draft.patch.cards[held.id] = replace(held, exhausted=verb == "exhaust")
    draft.submit()


def score(game: Game, seat: Seat, player: Seat, add: int | None, remove: int | None, reason: str | None = None) -> None:
    draft, amount = Draft(game, seat), (add or 0) - (remove or 0)
    if amount:
        total = points.POINTS(game, player) + amount
        if total < 0:
            raise Refused(f"{game.name(player)} has only {count(points.POINTS(game, player), 'point')}.")
        why = plain(reason) if reason else "set by hand"
        draft.patch.credit.append(Points(player, amount, why))
        change = f"give {game.name(player)} {count(amount, 'point')}"
        if amount < 0:
            change = f"take {count(-amount, 'point')} from {game.name(player)}"
        draft.said.append(f"{change}{f' ({why})' if reason else ''}, making {total}")
    draft.submit()


def law(game: Game, seat: Seat, player: Seat, add: str | None, remove: str | None, planet: str | None = None) -> None:
    draft = Draft(game, seat)
    if add is not None:
        agenda = catalog.agendas[cards.id_of(named_card(game, add, decks.AGENDAS, what="agenda"))]
        if not agenda.law:
            raise Refused(f"{agenda.name} is a directive, and only a law stays in play.")
        said = f"put the law **{agenda.name}** in play"
        if agenda.elects == "player":
            draft.move(f"{said}, for {game.name(player)}", [agenda.face], Zone.PLAY, player)
        elif not agenda.elects.endswith("planet"):
            draft.move(said, [agenda.face], Zone.PLAY)
        elif planet is None:
            raise Refused(f"{agenda.name} is attached to a planet. Name it with the `planet` option.")
        else:
            target = _planet(game, planet)
            draft.move(f"{said}, on {planets.name(game, target)}", [agenda.face], Zone.ATTACHED, at=target.id)
    if remove is not None:
        id = named_card(game, remove, decks.AGENDAS, what="agenda")
        if all(law.id != id for law in motion.laws(game)):
            raise Refused(f"{cards.entry_of(id).name} is not a law in play.")
        draft.move(f"discard the law **{cards.entry_of(id).name}**", [id], Zone.DISCARD)
    draft.submit()


def objective(game: Game, seat: Seat, player: Seat | None, add: str | None, remove: str | None) -> None:
    """With a player, what they have scored; without, which objectives are public."""
    draft, among = Draft(game, seat), (decks.STAGE_1, decks.STAGE_2, decks.SECRETS)
    public = [card.id for card in objectives.public(game)]
    if add is not None:
        entry = objectives.entry(id := named_card(game, add, *among, what="objective"))
        if id in public if player is None else player in objectives.scorers(game, id):
            raise Refused(f"{entry.name} is already {'public' if player is None else 'scored by them'}.")
        if player is None:
            draft.move(f"make **{entry.name}** a public objective", [id], Zone.PLAY)
        else:
            said = f"mark **{entry.name}** as scored by {game.name(player)}"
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
            draft.move(f"return **{entry.name}** to its deck, with any points scored for it", [id], None)
        else:
            back = Zone.HAND if decks.SECRETS.is_bots(game) else None
            draft.move(f"unmark **{entry.name}** for {game.name(player)}", [id] * (id not in public), back, player)
    draft.submit()


def _planet(game: Game, typed: str) -> Planet:
    prompt = Prompt("", [planets.option(game, planet) for planet in planets.by_name(game)])
    return planets.every(game)[prompt.read(typed)[0]]


def attachable(sets: tuple[str, ...]) -> list[Entry]:
    """Laws and relics have edits of their own."""
    sources = (catalog.faces[attachment.source] for attachment in catalog.attachments.in_sets(sets))
    return [entry for entry in sources if entry.kind not in (motion.KIND, relics.KIND)]


def planet(game: Game, seat: Seat, typed: str, add: str | None, remove: str | None) -> None:
    draft, target = Draft(game, seat), _planet(game, typed)
    name = planets.name(game, target)
    if add is not None:
        entry = names.entry(add, attachable(game.sets), "attachment")
        draft.move(f"attach **{entry.name}** to {name}", [entry.face], Zone.ATTACHED, at=target.id)
    if remove is not None:
        entry = names.entry(remove, attachable(game.sets), "attachment")
        if entry.face not in game.cards or game.cards[entry.face].at != target.id:
            raise Refused(f"{entry.name} is not attached to {name}.")
        draft.move(f"take **{entry.name}** off {name}", [entry.face], None)
    draft.submit()


def speaker(game: Game, seat: Seat, player: Seat) -> None:
    if game.speaker == player:
        raise Refused(f"{game.name(player)} is the speaker already.")
    draft = Draft(game, seat)
    draft.said.append(f"give {game.name(player)} the speaker token")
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
    game.tell(f"✏️ By hand, {game.name(seat)} set the seating, clockwise: {listed(map(game.name, game.seating))}.")


def tile(game: Game, seat: Seat, position: str, add: str | None, remove: bool, frontier: bool | None = None) -> None:
    if not game.systems:
        raise Refused(views.NO_MAP)
    hex = Hex.labelled(position.strip())
    if hex is None or hex.ring > FARTHEST_RING:
        raise Refused(f"{quoted(position)} is not a position. `/map` labels them: 301 is the top of ring 3.")
    there, said = galaxy.by_hex(game).get(hex), []
    entry = None if add is None else read_entry(add)
    if add is not None and entry is None:
        raise Refused(f"I know no tile {quoted(add)}. Give its printed number, or `0` for a home system.")
    if there is None and (entry is None or entry.tile == GAP):
        raise Refused(f"There is no tile at {hex.label}.")
    if there and (entry or remove):
        said.append(f"take away {galaxy.name(game, there)}")
        galaxy.remove(game, there)
        there = None
    if entry and entry.tile != GAP:
        there = galaxy.place(game, None if entry.tile == HOME else entry.tile, hex, entry.rotation)
        if printed := galaxy.tile_of(there):
            there.owner = game.playing(printed.home_of or printed.gate_of or "")
            there.home = bool(printed.home_of) and there.owner is not None
        said.append(f"place {galaxy.name(game, there)}")
    if there and frontier is not None:
        there.frontier = frontier
        said.append(f"{'put a frontier token in' if frontier else 'take the frontier token from'} {hex.label}")
    if not said:
        raise Refused("Say what to change, with `add`, `remove` or `frontier`.")
    picture = Picture(f"The galaxy, changed at {hex.label}", planets.board(game), marked=(hex,) * bool(there))
    game.tell(f"✏️ By hand, {game.name(seat)} had me {listed(said)}.", picture=picture)


def skip(game: Game, seat: Seat) -> None:
    begin(game, seat, [edits.Skip(seat)])
