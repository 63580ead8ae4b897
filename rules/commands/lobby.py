"""A game's life: opening its lobby, taking seats, settings, the start and the end."""

from dataclasses import dataclass

from rules import catalog
from rules.commands import options, scenario_lobby
from rules.commands.moves import must_not_be_over
from rules.core import absence, decks, galaxy, map_setup, points, preparation, scenarios, setup, technology
from rules.core.preparation import Moment
from rules.engine import cards, dice, hooks, runner
from rules.engine.errors import Refused
from rules.engine.state import FORMAT, Game, Mode, Person, Player, Room, Seat, Settings, Stage
from rules.engine.words import count, listed, plain

FEWEST, MOST = 3, 8
LONGEST_NAME = 60
MOST_POINTS = 30
LAST_ROUND = 20
MOST_HOURS = 72
LONGEST_DEADLINE = 7 * 24
SECOND = "second"  # of an event's two wordings


@dataclass(frozen=True)
class Choices:
    """Options as typed. None leaves one as it is."""

    name: str | None = None
    mode: str | None = None
    players: int | None = None
    sets: str | None = None
    events: str | None = None
    map: str | None = None
    points: int | None = None
    decks: str | None = None
    deck_group: str | None = None
    round: int | None = None
    reactions: str | None = None
    reaction_hours: int | None = None
    scenario: str | None = None
    total_war: str | None = None
    deadline_hours: int | None = None
    bans: str | None = None


def new_game(creator: Person, seed: bytes, name: str) -> Game:
    settings = Settings(name[:LONGEST_NAME], Mode.FULL, options.ALL_SETS, points=10)
    return Game(format=FORMAT, room=Room(settings, creator, seed))


def must_manage(game: Game, person: int, is_manager: bool) -> None:
    must_not_be_over(game)
    if person != game.room.creator.id and not is_manager:
        creator = plain(game.room.creator.name)
        raise Refused(f"Only the game's creator, {creator}, or a member with Manage Server can do that.")


def configure(game: Game, choices: Choices) -> list[str]:
    """Apply the choices, and give a few words for each."""
    settings, started, said = game.settings, game.stage is not Stage.LOBBY, []
    if started and (choices.sets, choices.players, choices.mode) != (None, None, None):
        raise Refused("The mode, the sets and the number of players are fixed once a game has started.")
    if started and not game.companion and (choices.events, choices.scenario, choices.total_war) != (None, None, None):
        raise Refused("The events and the scenario are fixed once a full game has started, as they shape its set-up.")
    if started and not game.companion and choices.bans is not None:
        raise Refused("The bans are fixed once a full game has started.")
    if choices.scenario is not None:
        said.append(_choose_scenario(game, choices.scenario))
    if choices.total_war is not None:
        reworded = [event for event in catalog.events.values() if event.reworded]
        settings.wordings = [event.id for event in reworded if choices.total_war == SECOND]
        said += [f"{event.name} to its {choices.total_war} wording" for event in reworded]
    if choices.mode is not None:
        settings.mode = Mode(choices.mode)
        said.append(f"the mode to {settings.mode}")
    if not game.companion and (choices.decks not in (None, decks.BOT) or choices.round is not None):
        raise Refused("`decks` and `round` are for `mode:companion`. In a full game I keep the decks and the round.")
    if choices.reactions is not None:
        settings.reactions = choices.reactions
        said.append(f"reactions to {settings.reactions}")
    if choices.reaction_hours is not None:
        settings.reaction_hours = _within(choices.reaction_hours, 1, MOST_HOURS, "The hours for a reaction")
        said.append(f"the time for a reaction to {count(settings.reaction_hours, 'hour')}")
    if choices.deadline_hours is not None:
        said.append(_set_deadline(game, choices.deadline_hours))
    if choices.name is not None:
        settings.name = " ".join(choices.name.split())
        _within(len(settings.name), 1, LONGEST_NAME, "A name's length")
        said.append(f"the name to {plain(settings.name)}")
    if choices.players is not None:
        settings.players = _within(choices.players, max(FEWEST, len(game.seating)), MOST, "The number of players")
        said.append(f"the number of players to {settings.players}")
    if choices.points is not None:
        settings.points = _within(choices.points, 1, MOST_POINTS, "The points to win")
        said.append(f"the points to win to {settings.points}")
    if choices.round is not None:
        game.round = _within(choices.round, 1, LAST_ROUND, "The round")
        said.append(f"the round to {game.round}")
    if choices.sets is not None:
        settings.sets = options.read_sets(choices.sets)
        for faction in filter(None, (player.faction for player in game.players.values())):
            options.read_faction(faction, settings.sets)
        said.append(f"the sets to {listed(catalog.SET_NAMES[id] for id in settings.sets)}")
    if choices.events is not None:
        game.events = options.read_events(game, choices.events)
        said.append(f"the events to {listed(catalog.events[id].name for id in game.events) or 'none'}")
    options.check_events(game, game.events)
    if choices.bans is not None:
        settings.bans = options.read_bans(choices.bans)
        said.append(f"the bans to {listed(catalog.factions[id].short for id in settings.bans) or 'none'}")
    options.check_bans(game, _size(game))
    if choices.decks is not None:
        settings.decks |= options.read_decks(choices.decks, choices.deck_group)
        group = decks.GROUPS[choices.deck_group] if choices.deck_group else "every deck"
        said.append(f"{group} to be the {options.read_decks(choices.decks, 'relics')['relics']}'s")
    if choices.map is not None:
        if game.systems or (started and not game.companion):
            raise Refused("This game already has its map. `/edit tile` changes a tile of it.")
        settings.map = options.read_map(choices.map, game.companion)
        said.append("the map")
        if started and settings.map:
            _lay_out(game)
    _keep_to_scenario(game)
    return said


def _size(game: Game) -> int:
    """How many will play, at the least."""
    return game.settings.players or max(FEWEST, len(game.seating))


def _set_deadline(game: Game, hours: int) -> str:
    game.settings.deadline_hours = _within(hours, 0, LONGEST_DEADLINE, "The hours for a deadline")
    for waits in game.room.waits.values():  # nobody is late for a deadline that they were not given
        for wait in waits.values():
            wait.since, wait.overdue = game.room.now, False
    return f"the deadline for an answer to {count(hours, 'hour') if hours else 'none'}"


def _choose_scenario(game: Game, typed: str) -> str:
    settings, before = game.settings, scenarios.of(game)
    settings.scenario = options.read_scenario(typed)
    if scenario := scenarios.of(game):
        settings.players, settings.map = scenario.layout.players, scenario.map
    elif before:
        settings.players, settings.map = None, ""
    return f"the scenario to {scenario.name if scenario else 'none'}"


def _keep_to_scenario(game: Game) -> None:
    if scenario := scenarios.of(game):
        scenario_lobby.check(game, scenario)


def change_settings(game: Game, person: Person, choices: Choices) -> None:
    under_way = any(track.committed and not track.main for track in game.tracks)
    if under_way and (choices.events, choices.map, choices.decks) != (None,) * 3:
        raise Refused("Something is being resolved. Change the events, the map or the decks once it is done.")
    before = hooks.table_rules(game)
    if (said := configure(game, choices)) and game.stage is Stage.PLAYING:
        game.tell(f"⚙️ {plain(person.name)} sets {listed(said)}.")
        if steps := preparation.steps((face for face in hooks.table_rules(game) if face not in before), *Moment):
            runner.open_track(game, None, steps)


def _within(number: int, least: int, most: int, what: str) -> int:
    if not least <= number <= most:
        raise Refused(f"{what} must be from {least} to {most}.")
    return number


def join(game: Game, person: Person, faction: str | None = None, colour: str | None = None) -> None:
    """Take a seat, or with one already, change its faction or colour."""
    seat = game.seat_of(person.id)
    must_not_be_over(game)
    if seat is None and absence.vacant(game):
        replace(game, game.room.people[_vacant_seat(game, faction, colour)].id, person)
        return
    if seat is None:
        seat = _new_seat(game)
    elif faction is None and colour is None:
        raise Refused("You already have a seat. Pick a faction or a colour to change it.")
    elif game.stage is Stage.PLAYING and not game.companion:
        raise Refused("Factions and colours are fixed once a full game has started.")
    game.room.people[seat] = person
    player = game.players[seat]
    if faction is not None:
        chosen, variant = options.read_faction(faction, game.sets)
        if chosen.id in game.settings.bans:
            raise Refused(f"{chosen.name} is banned in this game.")
        if (other := game.playing(chosen.id)) not in (None, seat):
            raise Refused(f"{plain(game.room.people[other or 0].name)} is already playing {chosen.name}.")
        if game.stage is Stage.PLAYING:
            _change_faction(game, seat, chosen.id, variant)
        if (scenario := scenarios.of(game)) and player.faction != chosen.id:
            freed = player.colour in scenario.colours.values()
            player.colour = scenario.colours.get(chosen.id, None if freed else player.colour)
        player.faction, player.variant = chosen.id, variant
    if colour is not None:
        colour = options.read_colour(colour)
        if taken := [other for other in game.seating if other != seat and game.players[other].colour == colour]:
            raise Refused(f"{game.name(taken[0])} already has {colour}.")
        player.colour = colour
    _keep_to_scenario(game)
    options.check_bans(game, _size(game))
    if game.stage is Stage.PLAYING:
        game.tell(f"{plain(person.name)} plays as {game.name(seat)}, in {player.colour}.")


def _change_faction(game: Game, seat: Seat, faction: str, variant: str | None) -> None:
    """A companion game may learn a faction late: its starting technologies and its home follow."""
    for face in technology.starting(game, seat):
        cards.to_deck(game, cards.own_copy(face, seat))
    game.players[seat].faction, game.players[seat].variant = faction, variant
    technology.give_starting(game, seat)
    own = [system for system in game.systems.values() if system.owner == seat]
    if slot := next((system.hex for system in own if system.hex is not None), None):
        for system in own:
            galaxy.remove(game, system)
        galaxy.place_home(game, seat, slot)


def _vacant_seat(game: Game, faction: str | None, colour: str | None) -> Seat:
    """The open seat that fits what was typed."""
    seats = vacant = absence.vacant(game)
    if faction is not None:
        seats = [s for s in seats if game.players[s].faction == options.read_faction(faction, game.sets)[0].id]
    if colour is not None:
        seats = [s for s in seats if game.players[s].colour == options.read_colour(colour)]
    if len(seats) != 1:
        names = listed((f"{game.name(seat)} in {game.players[seat].colour}" for seat in vacant), "or")
        raise Refused(f"You can take the seat of {names}. Name its faction or colour in `/game join`.")
    return seats[0]


def _new_seat(game: Game) -> Seat:
    if game.stage is not Stage.LOBBY:
        raise Refused("The game has started. Its creator can hand you a seat with `/game replace`.")
    if len(game.seating) >= (game.settings.players or MOST):
        raise Refused(f"The game is full, with {len(game.seating)} players.")
    seat = min(set(range(MOST)) - set(game.seating))
    game.players[seat] = Player()
    game.seating.append(seat)
    return seat


def leave(game: Game, person: Person) -> None:
    seat = game.seat_of(person.id)
    if seat is None:
        raise Refused("You have no seat in this game.")
    if game.stage is not Stage.LOBBY:
        raise Refused("The game has started, so your seat needs someone. The creator can use `/game replace`.")
    game.seating.remove(seat)
    del game.players[seat], game.room.people[seat]


def must_be_open(game: Game) -> None:
    if game.stage is not Stage.LOBBY:
        raise Refused("The game has already started.")


def start(game: Game) -> None:
    must_be_open(game)
    if len(game.seating) < (needed := game.settings.players or FEWEST):
        size = " `/game settings players:` changes that number." if game.settings.players else ""
        raise Refused(f"This game needs {needed} players, and {count(len(game.seating), 'has', 'have')} joined.{size}")
    game.stage = Stage.PLAYING
    if not game.companion:
        options.check_bans(game, _size(game), dealing=True)
        setup.assign_factions(game, options.playable_factions(game.sets, game.settings.scenario, game.settings.bans))
    if scenario := scenarios.of(game):
        scenario_lobby.seat_players(game, scenario)
    free = [colour for colour in options.COLOURS if all(p.colour != colour for p in game.players.values())]
    for seat in game.seating:
        game.players[seat].colour = game.players[seat].colour or free.pop(0)
        technology.give_starting(game, seat)
    game.tell(f"## {plain(game.settings.name)} begins\nClockwise: {listed(map(game.name, game.seating))}.")
    if scenario:
        game.tell(f"Scenario: **{scenario.name}**. `/card {scenario.nicknames[0]}` has its rules.")
    if game.events:
        events = listed(f"**{catalog.events[id].name}**" for id in game.events)
        game.tell(f"Galactic {'Events' if game.events[1:] else 'Event'}: {events}. `/card` has the rules and rulings.")
    if game.companion:
        game.tell("Use what you need, when you need it: `/relic`, `/explore`, `/agenda`, `/objective`. See `/help`.")
    game.tell(f"-# Dice fingerprint: `{dice.fingerprint(game.room.seed)}`")
    if not game.companion:
        setup.begin(game, _asker(game))
    else:
        rules = hooks.table_rules(game)
        steps = preparation.steps(rules, Moment.GALAXY) + ([setup.LayOut(_asker(game))] if game.settings.map else [])
        steps += preparation.steps(rules, *list(Moment)[1:])
        game.move.origin = runner.open_track(game, None, steps)


def _asker(game: Game) -> Seat:
    creator = game.seat_of(game.room.creator.id)
    return game.seating[0] if creator is None else creator


def _lay_out(game: Game) -> None:
    game.move.origin = runner.open_track(game, None, map_setup.lay_out(game, _asker(game)))


def replace(game: Game, leaving: int, arriving: Person) -> None:
    seat = game.seat_of(leaving)
    if seat is None:
        raise Refused("That member has no seat in this game.")
    if game.seat_of(arriving.id) is not None:
        raise Refused(f"{plain(arriving.name)} already has a seat, and nobody can hold two.")
    before, game.room.people[seat] = game.name(seat), arriving
    game.room.absences.pop(seat, None)
    game.room.orders.pop(seat, None)
    game.room.waits.pop(seat, None)  # so that the newcomer's time starts now
    game.tell(f"🔁 {plain(arriving.name)} takes over from {before}. `/hand` and `/todo` show where things stand.")


def end(game: Game, winner: int | None) -> None:
    seat = None if winner is None else game.seat_of(winner)
    if winner is not None and seat is None:
        raise Refused("That member has no seat in this game.")
    points.end_game(game, [] if seat is None else [seat])
