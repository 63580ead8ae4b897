"""Edits to planets and tiles."""

from rules import catalog
from rules.catalog.schema import Entry
from rules.commands.editing.draft import Draft, find_system, needs_pieces, parts, pick
from rules.core import galaxy, planets, relics, units, views
from rules.core.agenda import motion
from rules.core.control import set_controller
from rules.core.map_strings import GAP, HOME, read_entry
from rules.core.thunders_edge import edits
from rules.engine import cards, names
from rules.engine.answers import begin
from rules.engine.errors import Refused
from rules.engine.hexes import Hex
from rules.engine.prompts import Option
from rules.engine.state import Game, Planet, Seat, System, Zone
from rules.engine.words import quoted

FARTHEST_RING = 30
BY_COLOUR, BY_SYNERGY, BREAKTHROUGH = "bring it in", "bring it in by synergy", "gain a breakthrough and roll"
WORMHOLES = ("alpha", "beta", "gamma")
TOKENS = [
    *(Option(kind, f"{kind} wormhole") for kind in WORMHOLES),
    *(Option(kind, f"{kind} token") for kind in ("frontier", "ingress", "custodians")),
]


def attachable(sets: tuple[str, ...]) -> list[Entry]:
    """Laws and relics have edits of their own."""
    sources = (catalog.faces[attachment.source] for attachment in catalog.attachments.in_sets(sets))
    return [entry for entry in sources if entry.kind not in (motion.KIND, relics.KIND)]


def planet_options(game: Game) -> list[Option]:
    """The planets in the game, and those that could come into it as a token or card, or back after a purge."""
    present = {planet.card for planet in planets.every(game).values()}
    tiles = {None, *(system.tile for system in game.systems.values())}
    absent = (each for each in catalog.planets.in_sets(game.sets) if each.tile in tiles and each.id not in present)
    return [*(planets.option(game, each) for each in planets.by_name(game)), *(Option(p.id, p.name) for p in absent)]


def planet(
    game: Game,
    seat: Seat,
    typed: str,
    add: str | None = None,
    remove: str | None = None,
    *,
    player: Seat | None = None,
    control: bool | None = None,
    exhausted: bool | None = None,
    coexisting: bool | None = None,
    system: str | None = None,
    purge: bool = False,
) -> None:
    """Naming a `player`, and no other change, gives them control."""
    if player is not None and not purge and (control, exhausted, coexisting, add, remove) == (None,) * 5:
        control = True
    if (control, exhausted, coexisting) != (None, None, None):
        needs_pieces(game, "planet cards")
    if (system is not None or purge) and not game.systems:
        raise Refused(views.NO_MAP)
    draft, id = Draft(game, seat, player), pick(typed, planet_options(game), "planet")
    table = draft.table
    target = table.planets.get(id) or (None if system or purge else planets.every(table).get(id))
    if target is None:
        if purge or (system is None and not control):
            raise Refused(f"{catalog.planets[id].name} is not on the board. Add it with `system`, or with `control`.")
        target = galaxy.add_planet(table, id, None)
    name = planets.name(table, target)
    if coexisting and target.controller == draft.subject and not (control is not None or system or add or remove):
        # The planet passes to whoever else is there, which the rules of coexistence see to.
        begin(game, seat, edits.coexist(game, seat, draft.subject, game.planets[target.id]))
        return
    if system is not None:
        target.system = find_system(table, system).id
        for unit in units.on(table, target.id):
            unit.system = target.system
        draft.said.append(f"puts **{name}** in {galaxy.name(game, game.systems[target.system])}")
    _share(draft, target, control, coexisting)
    exhausted = True if control and exhausted is None else exhausted  # a planet card is gained exhausted
    if exhausted is not None:
        if target.controller is None:
            raise Refused(f"Nobody controls {name}, so it has no card to turn.")
        if not control and target.exhausted == exhausted:
            raise Refused(f"{name} is {'exhausted' if exhausted else 'ready'} already.")
        target.exhausted = exhausted
        draft.said.append(f"{'exhausts' if exhausted else 'readies'} {'it' if draft.said else name}")
    _attach(draft, target, add, remove)
    if purge:
        if draft.said:
            raise Refused("Purge a planet in an edit of its own.")
        draft.said.append(f"purges **{name}**{_clear(table, [target], Zone.PURGED)}")
    draft.submit()


def _share(draft: Draft, target: Planet, control: bool | None, coexisting: bool | None) -> None:
    table, who, name = draft.table, draft.subject, planets.name(draft.table, target)
    if control is not None:
        if target.controller == (who if control else None):
            raise Refused(f"{table.name(who) if control else 'Nobody'} controls {name} as it is.")
        earlier = "" if target.controller in (None, who) else f" from {table.name(target.controller or 0)}"
        draft.said.append(f"takes **{name}**{earlier}" if control else f"returns the card for **{name}**{earlier}")
        set_controller(table, target, who if control else None)
        target.exhausted = False
    if coexisting is not None:
        if coexisting == (who in target.coexisting):
            raise Refused(f"{table.name(who)} is {'already' if coexisting else 'not'} coexisting on {name}.")
        if coexisting and (who == target.controller or not units.on(table, target.id, who)):
            raise Refused(f"To coexist on {name}, {table.name(who)} needs a unit there, and must not control it.")
        (target.coexisting.append if coexisting else target.coexisting.remove)(who)
        draft.said.append(f"{'coexists' if coexisting else 'stops coexisting'} on {name}")


def _attach(draft: Draft, target: Planet, add: str | None, remove: str | None) -> None:
    game, name = draft.game, planets.name(draft.table, target)
    if add is not None:
        entry = names.entry(add, attachable(game.sets), "attachment")
        holder = None if game.companion or entry.kind == "explorations" else target.controller
        draft.move(f"attaches **{entry.name}** to {name}", [entry.face], Zone.ATTACHED, holder, target.id)
    if remove is not None:
        entry = names.entry(remove, attachable(game.sets), "attachment")
        if entry.face not in game.cards or game.cards[entry.face].at != target.id:
            raise Refused(f"{entry.name} is not attached to {name}.")
        draft.move(f"takes **{entry.name}** off {name}", [entry.face], None)


def _clear(table: Game, gone: list[Planet], fate: Zone | None = None, system: System | None = None) -> str:
    """Take planets away with all that is on them, and empty `system`. Gives the words for the units that go."""
    ids = {planet.id for planet in gone}
    lost = [unit for unit in table.units.values() if unit.planet in ids or (system and unit.system == system.id)]
    for unit in lost:
        del table.units[unit.id]
    legends = {catalog.planets[planet.card].face for planet in gone}
    for card in list(table.cards.values()):
        if card.id in legends or (card.zone is Zone.ATTACHED and card.at in ids):
            cards.put(table, card.id, fate) if fate else cards.to_deck(table, card.id)
    for id in ids:
        del table.planets[id]
    if table.mecatol in ids:
        table.mecatol, table.custodians = None, False
    each = (f"{table.name(o)}: {units.describe(u for u in lost if u.owner == o)}" for o in units.owners(lost))
    return f", with its units ({'; '.join(each)})" if lost else ""


def _space(game: Game, typed: str) -> tuple[Hex | None, System | None]:
    """A position, which may be empty, or a system by name, which may be beside the board."""
    hex = Hex.labelled(typed.strip())
    if hex is not None and hex.ring <= FARTHEST_RING:
        return hex, galaxy.by_hex(game).get(hex)
    if typed.strip().isdecimal():
        raise Refused(f"{quoted(typed)} is not a position. `/map` labels them: 301 is the top of ring 3.")
    system = find_system(game, typed)
    return system.hex, system


def tile(
    game: Game,
    seat: Seat,
    position: str,
    add: str | None = None,
    remove: bool = False,
    frontier: bool | None = None,
    *,
    put: str | None = None,
    take: str | None = None,
    swap: str | None = None,
) -> None:
    """A system whose tile is replaced keeps its tokens and what is in its space area. Its planets go, units and all."""
    if not game.systems:
        raise Refused(views.NO_MAP)
    draft = Draft(game, seat)
    table = draft.table
    hex, there = _space(table, position)
    entry = None if add is None else read_entry(add)
    if add is not None and entry is None:
        raise Refused(f"I know no tile {quoted(add)}. Give its printed number, or `0` for a home system.")
    if entry and entry.tile == HOME and not game.companion:
        raise Refused("In a full game a home system is a printed tile. Give its number.")
    if entry and entry.tile != GAP:
        there = _lay(draft, hex, there, None if entry.tile == HOME else entry.tile, entry.rotation)
    elif there is None:
        raise Refused(f"There is no tile at {position.strip()}.")
    elif entry or remove:
        name = galaxy.name(table, there)
        draft.said.append(f"takes away {name}{_clear(table, galaxy.planets_in(table, there), system=there)}")
        galaxy.remove(table, there)
        there = None
    wanted = [(pick(part, TOKENS, "token"), on) for typed, on in ((take, False), (put, True)) for part in parts(typed)]
    for token, on in [*wanted, *([] if frontier is None else [("frontier", frontier)])] if there else ():
        assert there
        _token(draft, there, token, on)
    if there and swap is not None:
        _swap(draft, there, swap)
    draft.submit()
    marked = (there.hex,) if there and there.hex is not None else ()
    caption = f"The galaxy, changed at {position.strip() if hex is None else hex.label}"
    game.tell("-# The galaxy now:", picture=planets.picture(game, caption, marked))


def _lay(draft: Draft, hex: Hex | None, old: System | None, tile: str | None, rotation: int) -> System:
    table, printed = draft.table, catalog.tiles[tile] if tile else None
    if printed and printed.lanes and hex is None:
        raise Refused("A hyperlane needs a space on the board.")
    if old:
        name, emptied = galaxy.name(table, old), old if printed and printed.lanes else None
        draft.said.append(f"takes away {name}{_clear(table, galaxy.planets_in(table, old), system=emptied)}")
        galaxy.remove(table, old)
    new = galaxy.place(table, tile, hex, rotation)
    if printed:
        new.owner = table.playing(printed.home_of or printed.gate_of or "")
        new.home = bool(printed.home_of) and new.owner is not None
        if not table.companion and new.home and galaxy.home_of(table, new.owner or 0) is not new:
            new.home, new.owner = False, None
    if old and not table.companion and not galaxy.is_hyperlane(new):
        # It stays the same system, for the units in it and for any action that is under way there.
        for planet in galaxy.planets_in(table, new):
            planet.system = old.id
        del table.systems[new.id]
        new.id, new.tokens, new.wormholes, new.ingress = old.id, old.tokens, old.wormholes, old.ingress
        new.home, new.owner = (True, old.owner) if old.home else (new.home, new.owner)
        table.systems[new.id] = new
    draft.said.append(f"places {galaxy.name(table, new)}")
    return new


def _token(draft: Draft, system: System, token: str, on: bool) -> None:
    table, name = draft.table, galaxy.name(draft.table, system)
    label = next(option.label for option in TOKENS if option.id == token)
    if galaxy.is_hyperlane(system):
        raise Refused("A hyperlane is not a system, so it holds no token.")
    if token == "custodians":
        needs_pieces(table, "custodians token")
        if table.mecatol not in table.planets or table.planets[table.mecatol or ""].system != system.id:
            raise Refused("The custodians token belongs on Mecatol Rex.")
    bearer = table if token == "custodians" else system
    if on == (token in system.wormholes if token in WORMHOLES else getattr(bearer, token)):
        raise Refused(f"{name} has {'its' if on else 'no'} {label.removesuffix(' token')} token{' already' * on}.")
    if token in WORMHOLES:
        (system.wormholes.append if on else system.wormholes.remove)(token)
    else:
        setattr(bearer, token, on)
    draft.said.append(f"puts the {label} in {name}" if on else f"takes the {label} from {name}")


def fracture(game: Game, seat: Seat, player: Seat, change: str) -> None:
    change = names.find(change, {each: (each,) for each in (BY_COLOUR, BY_SYNERGY, BREAKTHROUGH)}, "change")
    if change == BREAKTHROUGH:
        begin(game, seat, edits.gain_breakthrough(game, seat, player))
    else:
        begin(game, seat, edits.bring_in_fracture(game, seat, player, change == BY_SYNERGY))


def _swap(draft: Draft, system: System, typed: str) -> None:
    table, name = draft.table, galaxy.name(draft.table, system)
    hex, other = _space(table, typed)
    if hex is None or system.hex is None or other is system:
        raise Refused("Name two different spaces of the board.")
    draft.said.append(f"swaps {name} with {galaxy.name(table, other)}" if other else f"moves {name} to {hex.label}")
    if other:
        other.hex = system.hex
    system.hex = hex
