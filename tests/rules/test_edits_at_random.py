"""A game is never stuck: edits and skips at any moment are made or refused, and someone can always answer."""

import random
from collections import Counter

import pytest

from rules import catalog
from rules.commands import editing, lobby
from rules.commands.completion import entries
from rules.commands.editing import suggestions
from rules.commands.lobby import Choices
from rules.commands.moves import Play
from rules.core import galaxy, planets, tokens, units, views
from rules.engine import answers, runner, snapshots
from rules.engine.errors import Refused
from rules.engine.state import NEUTRAL, Person, Stage

FLEETS = ["all", "2 inf", "inf", "carrier", "dread, 2 ff", "3 cruisers", "mech", "pds", "dock", "war sun", "flagship"]
TILES = ["18", "19", "26", "41", "42", "46", "67", "83a2", "1", "0", "-1", "82a"]


def random_edit(rng, game, seat):
    """A form of `/edit` and its arguments, most often about the place where things are happening."""
    who = rng.choice(game.seating)
    if game.active in game.seating and rng.random() < 0.5:
        who = game.active

    def maybe(choices, chance=0.5):
        return rng.choice(choices) if choices and rng.random() < chance else None

    def suggested(suggester, chance=0.5, first=None):
        return maybe([option.label for option in suggester(game, who)][:first], chance) if chance else None

    def one_of(*names, **given):
        name = rng.choice([*names, *given])
        return {name: given[name]() if name in given else rng.random() < 0.6}

    def place():
        return suggested(suggestions.where, 1, rng.choice([2, 8, None])) or "18"

    def position():
        return rng.choice([place(), f"{rng.randint(1, 4)}0{rng.randint(1, 6)}"])

    def fleet():
        return rng.choice([*FLEETS, *FLEETS[:3] * 3])

    def held():
        return suggested(suggestions.held, 1, 25)

    def units_():
        options = one_of(add=fleet, remove=fleet, damage=fleet, repair=fleet, source=place, destroy=lambda: True)
        options |= {"add": fleet()} if "source" in options else {"remove": fleet()} if "destroy" in options else {}
        return editing.units, (NEUTRAL if rng.random() < 0.1 else who, place()), options

    def planet():
        attachment = lambda: suggested(suggestions.attachments, 1)  # noqa: E731
        options = one_of("control", "exhausted", "coexisting", "purge", system=place, add=attachment, remove=attachment)
        name = rng.choice([place(), suggested(suggestions.planets, 1) or "Mirage"])
        return editing.planet, (name,), {"player": who, **options}

    def tile():
        token = lambda: suggested(suggestions.system_tokens, 1)  # noqa: E731
        options = one_of("remove", add=lambda: rng.choice(TILES), put=token, take=token, swap=position)
        return editing.tile, (position(),), options

    def card():
        options = one_of(
            add=lambda: rng.choice([held(), suggested(suggestions.any_card, 1)]),
            remove=held,
            purge=held,
            exhaust=lambda: suggested(suggestions.face_up, 1),
            ready=lambda: suggested(suggestions.face_up, 1),
            unlock=lambda: suggested(suggestions.locked, 1),
            draw=lambda: suggested(suggestions.draws, 1),
        )
        return editing.card, (who,), {"source": suggested(suggestions.card_sources), **options}

    def add_or_remove(form, suggester, first=None):
        return lambda: (form, (who, suggested(suggester, 0.6, first), suggested(suggester, 0.4, first)), {})

    return rng.choice([
        units_, units_, units_, planet, planet, tile, card, card, card,
        add_or_remove(editing.goods, suggestions.goods),
        add_or_remove(editing.tokens, suggestions.tokens, 6),
        add_or_remove(editing.tech, suggestions.technologies),
        add_or_remove(editing.relic, lambda game, seat: entries(catalog.relics.values())),
        add_or_remove(editing.law, lambda game, seat: entries(catalog.agendas.values())),
        add_or_remove(editing.objective, lambda game, seat: entries(catalog.objectives.values())),
        lambda: (editing.bonus, (who, suggested(suggestions.bonuses, 1), None, rng.choice([1, 2, -1, 20, -20])), {}),
        lambda: (editing.turn, (who, rng.choice(["extra", "un-pass", "pass"])), {}),
        lambda: (editing.fracture, (who, rng.choice(["bring it in", "synergy", "breakthrough"])), {}),
        lambda: (editing.units, (who, place(), fleet()), {}),
        lambda: (editing.speaker, (who,), {}),
        lambda: (editing.seating, (who, rng.randint(1, 3)), {}),
        *[lambda: (editing.skip, (), {})] * 4,
    ])()  # fmt: skip


def random_answer(rng, prompt):
    if prompt.topic in ("consent", "step") and rng.random() < 0.9:
        return [prompt.options[0].id]
    if prompt.suggested and rng.random() < 0.7:
        return prompt.suggested
    if not prompt.options or (prompt.exits and rng.random() < 0.1):
        return [rng.choice(prompt.exits).id]
    if prompt.topic in ("turn", "system"):
        return [rng.choice(prompt.options[: 6 if prompt.topic == "system" or rng.random() < 0.3 else 1]).id]
    for _ in range(50):
        pool = [option for option in prompt.options for _ in range(option.most)]
        rng.shuffle(pool)
        wanted, picks, total = rng.randint(prompt.least, prompt.most), [], 0
        for option in pool:
            if total < wanted and total + option.weight <= prompt.most:
                picks.append(option.id)
                total += option.weight
        if not prompt.objection(picks):
            return picks
    return prompt.suggested


def check(game):
    for seat in game.seating:
        player = game.players[seat]
        assert min(player.goods, player.commodities, *tokens.sheet(game, seat)) >= 0
        assert sum(tokens.sheet(game, seat)) + len(tokens.on_board(game, seat)) <= tokens.SUPPLY
    for (owner, model), number in Counter((unit.owner, unit.model) for unit in game.units.values()).items():
        assert owner == NEUTRAL or model in units.UNLIMITED or number <= units.stats(game, owner, model).pieces
    for unit in game.units.values():
        assert not galaxy.is_hyperlane(game.systems[unit.system])
        assert not unit.planet or game.planets[unit.planet].system == unit.system
    if game.stage is Stage.PLAYING:
        assert any(track.main for track in game.tracks)
        assert runner.next_deadline(game) or any(asked.manner.awaited for asked in runner.questions(game))


def play(seed, moves, edit_rate=0.3):
    """Gives how many edits of each form were made."""
    rng, made = random.Random(seed), Counter()
    game = lobby.new_game(Person(1, "host"), seed.to_bytes(32), "Test")

    def move(seat, command, *args, now=None, **options):
        nonlocal game
        copy = snapshots.load(snapshots.save(game))
        turn = Play(copy, seat, now or game.room.now, lambda game: command(game, *args, **options))
        turn.finish()
        game = turn.game

    players = 3 + seed % 4
    move(None, lobby.configure, Choices(mode="full", sets=("all", "pok", "base")[seed % 3]))
    for number in range(players):
        move(None, lobby.join, Person(number + 1, f"p{number}"))
    move(None, lobby.start)
    for number in range(moves):
        if game.stage is Stage.ENDED:
            break
        asked = [each for each in runner.questions(game) if each.seat in game.seating]
        own = [each for each in asked if each.track.owner == each.seat and not each.track.committed]
        asked = own or [each for each in asked if each.manner.awaited or rng.random() < 0.1]
        if not own and rng.random() < edit_rate:
            seat = rng.choice(game.seating)
            form, args, options = random_edit(rng, game, seat)
            try:
                move(seat, form, seat, *args, **options)
                made[form.__name__] += 1
            except Refused:
                pass
        elif asked:
            question = rng.choice(asked)
            prompt = answers.prompt_of(game, question)
            try:
                move(question.seat, answers.answer, question.seat, question.id, random_answer(rng, prompt))
            except Refused:
                if question.track.main:
                    raise
        else:
            move(None, lambda game: None, now=runner.next_deadline(game))
        check(game)
        if number % 40 == 0:
            views.view(game, game.seating[0])
            planets.board(game)
    return made


@pytest.mark.parametrize("seed", range(3))
def test_no_mix_of_edits_skips_and_answers_breaks_or_stalls_a_game(seed):
    made = play(seed, 300)
    assert {"units", "card", "skip"} <= set(made)
