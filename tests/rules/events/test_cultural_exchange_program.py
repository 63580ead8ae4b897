"""Cultural Exchange Program."""

import pytest

from rules.commands import playing
from rules.core import leaders, notices, points
from rules.core.objectives import Score
from rules.engine import answers, cards, hooks
from rules.engine.state import Phase, Zone
from tests.rules.test_trade import deal
from tests.support.board import Board
from tests.support.table import Table

EVENT, RELIC = "cultural exchange program", "relics:the-obsidian"


def dealt(board, seat):
    """The faction whose leaders a player holds."""
    (faction,) = {card.entry.faction for card in cards.held(board.game, seat, leaders.KIND, *Zone)}
    return faction


def exchanged(*factions, events=EVENT, sets="pok"):
    """A game in which the first two players both have another faction's leaders."""
    boards = (Board(*factions, events=events, sets=sets, seed=seed) for seed in range(30))
    return next(b for b in boards if all(dealt(b, seat) != b.game.players[seat].faction for seat in (0, 1)))


@pytest.mark.clause("cultural-exchange-program.1", "cultural-exchange-program.2")
def test_each_player_takes_one_factions_whole_set_with_the_commander_unlocked():
    board = exchanged("nomad", "muaat", "yin")

    assert {dealt(board, seat) for seat in range(3)} == {"nomad", "embers-of-muaat", "yin-brotherhood"}
    for seat in range(3):
        zones = sorted((leaders.rank(c), c.zone) for c in cards.held(board.game, seat, leaders.KIND, *Zone))
        agents = [("agent", Zone.PLAY)] * (3 if dealt(board, seat) == "nomad" else 1)
        assert zones == [*agents, ("commander", Zone.PLAY), ("hero", Zone.LOCKED)]
    assert not hooks.has(board.game, 1, "leaders:magmus")
    assert "Nomad (p0) has those of" in "".join(notices.lines(board.game))


@pytest.mark.clause("cultural-exchange-program.1")
def test_a_dealt_hero_unlocks_for_its_new_holder_and_an_alliance_lends_the_dealt_commander():
    board = exchanged("sol", "hacan", "xxcha")
    for id in ("corner-the-market", "develop-weaponry", "expand-borders"):
        points.add(board.game, 0, 1, "an objective", f"objectives:{id}")
    cards.put(board.game, "promissory-notes:alliance", Zone.PLAY, 1)
    board.move(None, lambda game: game.recheck())

    assert leaders.of_rank(board.game, 0, "hero", Zone.PLAY)
    assert hooks.has(board.game, 1, leaders.of_rank(board.game, 0, "commander")[0].face)


@pytest.mark.clause("cultural-exchange-program.3")
def test_the_firmament_stays_out_and_starts_with_the_obsidian():
    board = Board("sol", "firmament", "yin", events=EVENT, sets="pok,te", secrets=True)

    assert dealt(board, 1) == "firmament"
    assert leaders.of_rank(board.game, 1, "commander", Zone.LOCKED)
    assert board.firmament.relics == ["The Obsidian"]
    assert [len(cards.held(board.game, seat, "objectives", Zone.HAND)) for seat in range(3)] == [1, 2, 1]


def test_with_advent_muaat_still_loses_the_note_and_gains_the_war_sun():
    board = exchanged("sol", "muaat", "yin", events=f"{EVENT}, advent of the war sun")

    assert board.units(board.muaat, "307") == "2 war suns and 2 fighters"
    assert board.zone("promissory-notes:fires-of-the-gashlai") is Zone.PURGED
    assert board.heard().count("unlocks their commander") == 3


def test_with_zealous_orthodoxy_the_shared_card_is_the_scorers_own_factions():
    board = exchanged("muaat", "sol", "yin", events=f"{EVENT}, zealous orthodoxy")
    for id in ("become-a-martyr", "spark-a-rebellion"):
        board.move(0, lambda game, id=id: answers.begin(game, 0, [Score(0, f"objectives:{id}")]))

    assert all(hooks.has(board.game, seat, "leaders:magmus") for seat in range(3))


@pytest.mark.clause("cultural-exchange-program.1", "cultural-exchange-program.3")
def test_a_companion_game_asks_who_is_the_firmament_and_deals_among_the_rest():
    table = Table("sol", "?b", "?c", events=EVENT, sets="pok,te", decks="table")
    table.b.does(playing.act, "deal the leaders")
    table.b.chooses("deal")
    table.b.chooses("p2")

    assert table.said.count(" leaders of ") + table.said.count("their own leaders") == 2
    assert "p2 takes" not in table.said
    assert table.c.relics == ["The Obsidian"]
    assert "p2 draws 1 secret objective at the table" in table.said


def test_a_companion_table_may_have_dealt_already():
    table = Table("sol", "firmament", "?c", events=EVENT, sets="pok,te")
    table.sol.does(playing.act, "deal the leaders")
    table.sol.chooses("already")

    assert table.firmament.relics == ["The Obsidian"]
    assert "deals out" not in table.heard()
    assert "draws" not in table.said
    assert not any(player.asked for player in table.players)


def test_the_question_blocks_nothing_and_can_be_answered_later():
    table = Table(events=EVENT, sets="pok", decks="bot")
    table.hacan.does(playing.next_phase, Phase.ACTION)
    table.hacan.does(playing.act, "deal the leaders")
    table.hacan.chooses("deal")

    assert "deals out the leaders" in table.said
    assert not any(player.asked for player in table.players)


@pytest.mark.parametrize(
    ("keleres", "hero"),
    [("keleres-argent", "Kuuasi Aun Jalatai"), ("keleres-mentak", "Harka Leeds"), ("keleres-xxcha", "Odlynn Myrr")],
)
def test_the_keleres_set_has_only_the_hero_that_they_chose(keleres, hero):
    board = exchanged(keleres, "sol", "yin", sets="all")
    (seat,) = (seat for seat in (1, 2) if dealt(board, seat) == "council-keleres")
    assert [card.name for card in leaders.of_rank(board.game, seat, "hero", *Zone)] == [hero]


def test_a_traded_alliance_note_lends_the_dealt_commander_and_not_the_factions_own():
    board = next(
        each
        for seed in range(30)
        if dealt(each := Board(events=EVENT, sets="pok", seed=seed), 2) == "federation-of-sol"
    )
    lent = leaders.of_rank(board.game, 0, "commander")[0].face
    assert not hooks.has(board.game, 1, lent)
    deal(board.sol, board.hacan, "alliance")
    assert hooks.has(board.game, 1, lent) and not hooks.has(board.game, 1, "leaders:claire-gibson")
