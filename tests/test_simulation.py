"""The simulator: a small sample of games, its counts, its command, and that each of its checks can fail."""

import json
import shlex
from collections import Counter
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bot
from rules import catalog
from rules.commands import lobby, playing, standing
from rules.core import decks, goods, units
from rules.core.turns import Pass, TakeTurn
from rules.engine import cards, runner, snapshots
from rules.engine.abilities import ABILITIES
from rules.engine.answers import CANCEL
from rules.engine.prompts import Option, Prompt
from rules.engine.state import Card, Points, Stage, Zone
from rules.engine.steps import Step
from simulation import census, invariants, players, runs, setups, soak
from simulation.invariants import Broken
from simulation.match import Match
from simulation.ordering import Orderer
from simulation.setups import Request
from simulation.sight import Sight
from tests.support import agendas
from tests.support.board import Board

SABOTAGE = "action-cards:sabotage"


def started(seed, **request):
    game = setups.open_lobby(Request(**request), seed)
    lobby.start(game)
    runner.settle(game)
    return Match(game, seed)


def simulate(capsys, *flags):
    try:
        status = bot.main(["simulate", *flags])
    except SystemExit as exit:
        status = exit.code
    return status, *capsys.readouterr()


def test_a_game_is_played_to_its_end_and_reported_as_json(capsys):
    status, out, err = simulate(capsys, "--games", "1", "--seed", "1", "--players", "4", "--sets", "all", "--json")
    report = json.loads(out)
    assert (status, err) == (0, "")
    assert " ".join(report) == "games finished errors answers turns waits combats objectives_scored seconds"
    assert (report["games"], report["finished"], report["errors"]) == (1, 1, 0)
    assert report["answers"] > report["waits"] > report["turns"] > report["objectives_scored"] > 0


def test_the_counts_agree_with_what_the_players_were_told(monkeypatch):
    told, move = [], Match._move

    def listening(match, seat, command):
        game = match.game
        seconds = move(match, seat, command)
        told.extend(news.text for news in game.move.public)
        return seconds

    monkeypatch.setattr(Match, "_move", listening)
    match = Match(setups.open_lobby(Request(players=3, sets="base"), 2), 2)
    match.play()
    counts = match.tally.counts
    assert match.game.stage is Stage.ENDED and match.game.winners
    assert counts["combats"] == sum(text.startswith(("⚔️ **Space", "⚔️ **Ground")) for text in told) > 0
    assert counts["objectives_scored"] == sum(line.objective is not None for line in match.game.ledger) > 0
    assert counts["turns"] >= sum(text.startswith(("⏭️", "📍", "📣")) for text in told) > 50
    assert any(text.startswith("🤝") for text in told), "nobody traded"
    assert any(card.zone is Zone.DISCARD and card.entry.kind == "action-cards" for card in match.game.cards.values())


@pytest.mark.parametrize(("seed", "size", "sets"), [(3, 8, "pok"), (4, 5, "te"), (5, 6, "base")])
def test_other_tables_get_under_way(seed, size, sets):
    match = started(seed, players=size, sets=sets)
    while match.game.round < 2:
        match.step()
    assert sum(planet.controller is not None for planet in match.game.planets.values()) > 2 * size


def test_a_seed_repeats_its_game():
    def opening(seed):
        match = started(seed, players=3)
        for _ in range(80):
            match.step()
        return snapshots.save(match.game)

    assert opening(7) == opening(7) != opening(8)


def test_seeds_cover_every_size_with_and_without_each_expansion():
    games = [setups.open_lobby(Request(), seed) for seed in range(36)]
    assert {len(game.seating) for game in games} == {3, 4, 5, 6, 7, 8}
    assert len({("pok" in game.sets, "te" in game.sets) for game in games}) == 4


def test_a_request_is_honoured():
    game = setups.open_lobby(Request(events="hidden agenda", factions="sol,nomad,hacan,xxcha"), 6)
    assert [catalog.factions[game.players[seat].faction].short for seat in range(4)] == [
        "Sol",
        "Nomad",
        "Hacan",
        "Xxcha",
    ]
    assert game.events == ["hidden-agenda"] and "pok" in game.sets


def test_a_wait_is_counted_when_play_moves_to_others_and_once_for_several(monkeypatch):
    monkeypatch.setattr("simulation.initiatives.think_of", lambda *_: None)
    monkeypatch.setattr("simulation.match.RECONSIDERS", 0)
    board = Board(picks=["politics", "construction", "trade", "warfare", "technology", "imperial"])
    match, politics = Match(board.game, 0, orders=False), board.sol.asked.read("politics")[0]

    def answer(*picks):
        monkeypatch.setattr(players, "choose", lambda chance, prompt, sight: list(picks) or prompt.suggested)
        match.step()
        return match.tally.waits

    assert [answer(politics), answer(), answer()] == [0, 0, 1]  # the speaker, the agendas, then both others at once
    assert [answer("decline"), answer("decline")] == [1, 2]  # and back to the first player, to end the turn
    assert match.tally.counts == {"answers": 5, "waits": 2, "turns": 1}


def test_a_failure_prints_the_command_that_repeats_it(capsys, monkeypatch):
    def overdraw(record, game):
        game.players[record.seat].goods = -1
        return []

    monkeypatch.setattr(goods.GainGoods, "apply", overdraw)
    status, out, err = simulate(capsys, "--games", "2", "--seed", "40", "--sets", "pok, te", "--json")
    assert (status, json.loads(out)["errors"], json.loads(out)["finished"]) == (1, 2, 0)
    failure = err[err.index("Seed 41 failed") :].split("\n\n")[0]
    assert "has -1 goods" in failure
    again = shlex.split(failure.rpartition(" simulate ")[2])
    assert again == ["--games", "1", "--seed", "41", "--sets", "pok, te"]
    assert simulate(capsys, *again)[2].startswith(failure)


def test_an_error_in_a_rule_is_reported_with_its_traceback(monkeypatch):
    monkeypatch.setattr(Pass, "apply", lambda record, game: 1 / 0)
    outcome = runs.play(runs.Job(Request(players=3, orders=False), 0))
    assert outcome.counts["errors"] == 1
    assert "**Your turn.**" in outcome.failure and "ZeroDivisionError" in outcome.failure


def test_progress_goes_to_stderr(capsys, monkeypatch):
    monkeypatch.setattr(runs, "QUIET_SECONDS", 0)
    monkeypatch.setattr(Match, "play", lambda match: None)
    _, out, err = simulate(capsys, "--games", "3")
    assert [line.split(",")[0] for line in err.splitlines()] == ["1/3 games", "2/3 games"]
    assert "objectives scored" in out


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--games 0", "--games"),
        ("--games many", "whole number"),
        ("--seed -1", "--seed"),
        ("--players 9", "from 3 to 8"),
        ("--players 8 --sets base", "Prophecy of Kings"),
        ("--sets chess", "no set called"),
        ("--sets ,", "--sets"),
        ("--events qqq", "no Galactic Event"),
        ("--factions sol,sol", "twice"),
        ("--factions nomad --sets base", "Prophecy of Kings"),
        ("--factions sol,hacan,xxcha,yin --players 3", "too many"),
        ("--scenario liberation --players 4", "exactly 6 players"),
        ("--scenario liberation --events minor", "its map is fixed"),
        ("--map 19,20,21", "again with --map."),
        ("--map threes-company --players 4", "--map chooses another"),
        ("--map rulebook --players 8 --sets base", "with --sets,"),
        ("--map random --players 8 --sets base", "with --sets,"),
        ("--map thunder-dreaming --sets base", "--map"),
        ("--scenario liberation --map random", "leave --map out"),
        ("--scenario siege", "no scenario called"),
    ],
)
def test_a_bad_flag_gets_one_line(capsys, flags, said):
    status, out, err = simulate(capsys, *flags.split())
    assert status and not out
    assert said in err and err.count("\n") == 1 and "/game" not in err


def test_the_soak_needs_every_game_finished_and_lively():
    enough = runs.Report(games=200, finished=200, combats=2000, objectives_scored=2000)
    assert soak.shortfalls(enough) == []
    for short in ({"finished": 199, "errors": 1}, {"combats": 1999}, {"objectives_scored": 1999}):
        assert len(soak.shortfalls(msgspec.structs.replace(enough, **short))) == 1


@pytest.fixture(scope="module")
def saved():
    return snapshots.save(Board().game)


def home(game, seat=0):
    return next(system for system in game.systems.values() if system.owner == seat)


def add(game, model, number, planet=None, owner=0):
    units.add(game, owner, model, home(game).id, planet, number)


def deal(game, deck, number):
    for id in deck.undealt(game)[:number]:
        cards.put(game, id, Zone.HAND, 0)


def capital(game, seat=0):
    return next(planet.id for planet in game.planets.values() if planet.controller == seat)


FAULTS = {
    "also kept as": lambda game: game.cards.update({f"{SABOTAGE}#1": Card(SABOTAGE, Zone.DISCARD)}),
    "not one of this game's cards": lambda game: cards.put(game, f"{SABOTAGE}#4", Zone.DISCARD),
    "held by nobody": lambda game: cards.put(game, SABOTAGE, Zone.HAND),
    "held, and discard": lambda game: cards.put(game, SABOTAGE, Zone.DISCARD, 0),
    "is face up": lambda game: setattr(cards.put(game, SABOTAGE, Zone.HAND, 0), "seen_by", None),
    "nothing will put it away": lambda game: cards.put(game, SABOTAGE, Zone.DRAWN),
    "Ceasefire is nowhere": lambda game: cards.to_deck(game, catalog.notes["ceasefire"].face),
    "belongs to nobody": lambda game: add(game, "carrier", 1, owner=5),
    "more than are in the box": lambda game: add(game, "flagship", 2),
    "more than 16 command tokens": lambda game: setattr(game.players[1], "tactic", 12),
    "two command tokens of one player": lambda game: home(game).tokens.extend([1, 1]),
    "-1 commodities": lambda game: setattr(game.players[0], "commodities", -1),
    "-1 strategy": lambda game: setattr(game.players[0], "strategy", -1),
    "-1 points": lambda game: game.ledger.append(Points(2, -1, "a mistake")),
    "not on the board": lambda game: setattr(next(iter(game.units.values())), "system", "nowhere"),
    "not in that planet's system": lambda game: add(game, "infantry", 1, capital(game, 1)),
    "has landed": lambda game: add(game, "cruiser", 1, capital(game)),
    "over their fleet pool": lambda game: add(game, "cruiser", 1),
    "over their capacity": lambda game: add(game, "fighter", 20),
    "opposing ships": lambda game: add(game, "cruiser", 1, owner=1),
    "3 PDS": lambda game: add(game, "pds", 3, capital(game)),
    "hand limit": lambda game: deal(game, decks.ACTION_CARDS, 8),
    "too many secret objectives": lambda game: deal(game, decks.SECRETS, 4),
    "nobody is asked": lambda game: game.tracks[0].steps.append(Step()),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_invariant_can_fail(saved, fault):
    game = snapshots.load(saved)
    invariants.check(game)
    FAULTS[fault](game)
    with pytest.raises(Broken, match=fault):
        invariants.check(game)


def test_a_deadline_that_closes_nothing_is_a_fault(saved, monkeypatch):
    game = snapshots.load(saved)
    game.room.now = 10
    monkeypatch.setattr(TakeTurn, "deadline", lambda step, game: 5)
    with pytest.raises(Broken, match="deadline has passed"):
        invariants.check(game)


def test_waiting_for_an_eliminated_player_is_a_fault(saved):
    game = snapshots.load(saved)
    game.seating.remove(game.active)
    assert list(invariants.play_can_go_on(game)) == ["play waits for an eliminated player"]


def test_a_prompt_that_changes_the_game_is_a_fault(saved, monkeypatch):
    prompt = TakeTurn.prompt
    monkeypatch.setattr(TakeTurn, "prompt", lambda step, game, seat: game.new_id() and prompt(step, game, seat))
    match = Match(snapshots.load(saved), 0)
    with pytest.raises(Broken, match="looking at it"):
        for _ in range(5):
            match.step()


@pytest.mark.parametrize(
    ("prompt", "fault"),
    [
        (Prompt("?", [Option("a", "A"), Option("b", "B", why_not="no.")], suggested=["b"]), "does not fit"),
        (Prompt("?", [Option("a", "A")], least=2, most=2), "no answer fits"),
        (Prompt("?", [Option("a", "A")], exits=[Option("a", "Away")]), "two options"),
        (Prompt("?", [Option("a", "A" * 80 + "a"), Option("b", "A" * 80 + "b")]), "look alike"),
        (Prompt("Land on **None**?", [Option("a", "A")]), "internal"),
        (Prompt("?", [Option("a", "Play action-cards:sabotage")]), "internal"),
        (Prompt("?", [Option("a", "A", "Costs ['lodor']")]), "internal"),
        (Prompt("?", [Option("a", "A"), Option("b", "B", why_not="it has a space_dock.")]), "internal"),
    ],
)
def test_a_faulty_prompt_is_caught(prompt, fault):
    with pytest.raises(Broken, match=fault):
        invariants.check_prompt(prompt)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    shapes=st.lists(st.tuples(st.integers(1, 3), st.integers(1, 5)), min_size=1, max_size=5),
    topic=st.sampled_from(["never heard of", *players.HABITS]),
    seed=st.integers(0, 999),
)
def test_players_can_answer_any_prompt(saved, shapes, topic, seed):
    chance = Random(seed)
    options = [Option(f"odd {n}", "Odd", most=most, weight=weight) for n, (most, weight) in enumerate(shapes)]
    exactly = sum(option.weight * chance.randint(0, option.most) for option in options)
    prompt = Prompt("?", options, topic, exactly, exactly)
    assert prompt.objection(players.choose(chance, prompt, Sight(snapshots.load(saved), 0))) is None


def test_the_soak_plays_every_event_every_pair_all_at_once_and_the_scenario():
    jobs = soak.programme()
    chosen = {frozenset((job.request.events or "").split(",")) for job in jobs}
    assert all({one, other} in chosen for one in catalog.events for other in catalog.events)
    assert {"all"} in chosen and sum(job.request.scenario is not None for job in jobs) == 30
    assert len({job.seed for job in jobs}) == len(jobs)
    named = [setups.open_lobby(job.request, job.seed).players[0] for job in jobs if job.request.factions]
    assert Counter(player.faction for player in named)["council-keleres"] >= soak.LEAST_GAMES
    assert len({player.variant for player in named}) == 3


@pytest.mark.parametrize(
    "request_",
    [
        Request(players=4, sets="all", events="all"),
        Request(players=3, events="random 2"),
        Request(scenario="liberation", events="total war"),
    ],
    ids=["every event", "a pair", "the scenario"],
)
def test_a_sample_of_the_soak_finishes(request_):
    outcome = runs.play(runs.Job(request_, 3))
    assert outcome.failure is None and outcome.counts["finished"] == 1


def test_the_census_counts_only_hooks_that_do_something():
    census.FIRED.clear()
    seen = runs.play(runs.Job(Request(players=3, sets="base", events="atomics"), 0, counted=True)).census
    assert {name.partition(" · ")[0] for name in +seen.fired} == {"Stellar Atomics"}
    assert 1 <= sum(number for name, number in seen.fired.items() if " · action · " in name) <= 3
    assert any("Total War" in line for line in soak.never_fired(seen.fired))
    assert "strategy-cards:leadership" in seen.played and "relics:the-codex" not in seen.played
    assert sorted(seen.factions.values()) == [1, 1, 1]


def test_the_soak_fails_if_too_many_shared_cards_or_a_faction_sat_idle():
    every = set(catalog.faces)
    (shared, _), complaints = soak.idle_cards(every - {"action-cards:sabotage"})
    assert shared.endswith("): action-cards:sabotage") and not complaints
    assert soak.idle_cards({face for face in every if not face.startswith("objectives:")})[1]
    games = Counter(dict.fromkeys(catalog.factions, soak.LEAST_GAMES))
    assert not soak.seldom_played(games) and len(soak.seldom_played(games - Counter(["council-keleres"]))) == 1


@pytest.mark.parametrize("wanted", [True, False])
def test_players_give_orders_only_while_they_are_asked_and_only_if_wanted(wanted, monkeypatch):
    request, given = Request(players=3, sets="base", orders=wanted), []
    match, give = Match(setups.open_lobby(request, 1), 1, orders=request.orders), standing.give

    def watched(game, seat, typed):
        given.append(seat in game.room.waits)
        give(game, seat, typed)

    monkeypatch.setattr(standing, "give", watched)
    match.start()
    for _ in range(60):
        match.step()
    assert bool(given) == wanted and all(given) and ("--no-orders" in request.flags) != wanted


def test_a_turn_that_an_order_begins_and_ends_within_one_move_is_counted():
    board = Board()
    for card in cards.within(board.game, "strategy-cards", Zone.PLAY):
        card.exhausted = True
    board.hacan.does(standing.give, standing.Typed(pass_next=True))
    match = Match(board.game, 0)
    match._move(0, lambda game: playing.answer(game, 0, "pass"))
    assert (match.tally.counts["turns"], match.tally.waits) == (2, 1)


def test_the_soak_plays_more_games_only_for_what_has_not_fired():
    fired = Counter(census.watch())
    assert set(soak.INVITING) < set(fired) and not soak.encore(fired, 0)
    for name, table in soak.INVITING.items():
        assert {job.request for job in soak.encore(fired - Counter([name]), 0)} == {table}
        assert setups.open_lobby(table, 0).events
    strike = next(name for name in fired if name.startswith("Stellar Atomics · action"))
    assert {job.request.events for job in soak.encore(fired - Counter([strike]), 0)} == {"Stellar Atomics"}


def test_a_simulated_player_corrects_nothing_by_hand():
    correction = Option("abilities:devour/add-captives", "Add captured units by hand")
    prompt = Prompt("What do you do?", [correction], "other", exits=[CANCEL])
    assert {players.choose(Random(seed), prompt, None)[0] for seed in range(50)} == {CANCEL.id}


def test_a_simulated_player_says_when_to_be_asked():
    opt_ins = [each.id for each in ABILITIES.values() if each.opts_in]
    assert {id.rpartition("/")[2] for id in opt_ins} == {"offer", "watch"}
    for id in opt_ins:
        prompt = Prompt("What do you do?", [Option(id, id)], "other", exits=[CANCEL])
        assert any(players.choose(Random(seed), prompt, None) == [id] for seed in range(5))


def test_an_order_to_vote_abstains_and_holds_back_as_often_as_a_player_who_is_asked():
    board = Board()
    agendas.agenda_phase(board, "mutiny")
    voter = board.awaited[0]
    game, seat, tries = board.game, voter.seat, range(1000)
    ordered = [typed for seed in tries if (typed := Orderer(seed).think(game, seat)) and typed.vote]
    asked = [players.choose(Random(seed), voter.asked, None) for seed in tries]
    abstaining = sum(typed.vote.startswith("Abstain") for typed in ordered) / len(ordered)
    assert abstaining == pytest.approx(asked.count(["abstain"]) / len(asked), abs=0.04)
    assert 0.05 < sum(bool(typed.votes) for typed in ordered) / len(ordered) < 0.2
