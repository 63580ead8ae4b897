import pytest

from rules import Refused
from rules.commands import editing, playing
from rules.core import decks, objectives
from rules.engine import answers
from rules.engine.state import Phase, Stage, Zone
from tests.support.table import Table


def row(table):
    return [card.id for card in table.game.cards.values() if card.zone is Zone.LAID]


def with_neuraloop(*relics, **choices):
    table = Table(**{"decks": "bot", **choices})
    table.hacan.gets("neuraloop", *relics)
    return table


@pytest.mark.clause("core-status.2", "core-end.3")
def test_five_of_each_stage_are_revealed_and_then_the_game_ends():
    table = Table(decks="bot")
    for _ in range(10):
        table.sol.does(playing.reveal_objective)
    assert [card.note.split(",")[0] for card in table.view().objectives] == ["stage I"] * 5 + ["stage II"] * 5

    table.xxcha.does(playing.score_objective, table.objectives[0])
    table.sol.does(playing.reveal_objective)
    assert table.sol.options == ["Xxcha (p2) wins"]


@pytest.mark.clause("core-setup.10")
def test_set_up_deals_two_secrets_to_keep_one_and_reveals_two_objectives():
    table = with_neuraloop()
    table.sol.does(playing.next_phase)
    table.sol.chooses("set-up")
    assert table.said.count("Objective revealed") == 2  # both are seen before Neuraloop answers either
    while player := next((player for player in table.players if player.asked), None):
        player.chooses("keep" if player.asked.topic == "purge" else player.asked.options[0].id)
    assert [player.view.secret_count for player in table.players] == [1, 1, 1]
    assert len(table.objectives) == 2

    table.sol.does(playing.next_phase)
    assert (table.game.round, table.game.phase) == (1, Phase.STRATEGY)


def test_face_down_objectives_and_hands_are_in_nobody_elses_view():
    table = Table(decks="bot")
    table.sol.does(playing.reveal_objective)
    table.hacan.does(playing.draw_secret)
    hidden = [card.name for card in table.game.cards.values() if card.zone in (Zone.LAID, Zone.HAND)]
    assert len(hidden) == 10
    for viewer in (None, table.sol.seat):
        assert not any(name in f"{table.view(viewer)}{table.heard(viewer)}" for name in hidden)


def test_a_refusal_does_not_tell_whether_someone_holds_a_secret():
    table = Table(decks="bot")
    table.leave_only(decks.SECRETS, "cut-supply-lines")
    refusals = []
    for _ in range(2):
        with pytest.raises(Refused) as refusal:
            table.sol.does(playing.score_objective, "cut supply lines")
        refusals.append(str(refusal.value))
        table.hacan.does(playing.draw_secret)
    assert refusals[0] == refusals[1]


@pytest.mark.clause("core-objectives.1")
def test_an_objective_is_scored_once_each_and_one_public_a_status_phase():
    table = Table()
    table.sol.does(playing.next_phase, Phase.STATUS)
    for player in (table.hacan, table.xxcha):
        player.does(playing.score_objective, "corner the market")
    with pytest.raises(Refused, match="already scored it"):
        table.hacan.does(playing.score_objective, "corner the market")

    table.hacan.does(playing.score_objective, "cut supply lines")
    table.hacan.does(playing.score_objective, "found a golden age")
    assert "already scored a public objective" in table.hacan.prompt.text
    assert [player.points for player in table.players] == [0, 2, 1]


@pytest.mark.parametrize(("answer", "points"), [("unveil flagship", 1), ("none", 0)])
def test_an_objective_that_is_left_unnamed_is_asked_for(answer, points):
    table = Table(decks="table")
    table.sol.does(lambda game, seat: answers.begin(game, seat, [objectives.ChooseObjective(seat)]))
    table.sol.chooses(answer)
    assert (table.sol.points, table.game.tracks) == (points, [])


@pytest.mark.clause("core-objectives.6")
def test_three_secrets_is_the_limit_scored_or_not():
    table = Table(decks="bot")
    for _ in range(3):
        table.sol.does(playing.draw_secret)
    table.sol.does(playing.score_objective, table.sol.view.secrets[0].name)
    table.sol.does(playing.draw_secret)
    assert len(table.sol.options) == 3
    returned = table.sol.options[0].removeprefix("Return ")
    table.sol.chooses(returned)
    assert table.sol.view.secret_count == 2
    assert returned not in table.heard()


def test_a_correction_adds_to_the_ledger_without_counting_anything_twice():
    table = Table()
    table.sol.does(playing.score_objective, "corner the market")
    table.hacan.does(editing.score, table.sol.seat, 1, None, "Custodians")
    assert table.sol.view.point_sources == [("Corner the Market", 1), ("Custodians", 1)]


def test_a_win_is_confirmed_and_never_imposed():
    table = Table(points=2)
    table.sol.does(playing.score_objective, "found a golden age")
    table.hacan.chooses("not yet")
    table.hacan.does(playing.roll)
    assert (table.game.stage, table.view().waiting) == (Stage.PLAYING, [])

    table.sol.gets("shard of the throne")
    table.xxcha.chooses("sol")
    assert (table.game.stage, table.game.winners) == (Stage.ENDED, [table.sol.seat])
    assert table.game.room.seed.hex() in table.said


@pytest.mark.clause("neuraloop.1")
def test_a_reveal_waits_for_neuraloops_owner_who_may_keep_it():
    table = with_neuraloop()
    table.sol.does(playing.reveal_objective, "corner the market")
    assert (table.objectives, table.view().waiting) == ([], ["Hacan (p1) to decide on Neuraloop"])
    with pytest.raises(Refused, match="an objective deck is in use"):
        table.sol.does(playing.reveal_objective)
    with pytest.raises(Refused):
        table.sol.does(playing.swap_objective, "neuraloop", "secret")

    table.hacan.chooses("keep")

    assert (table.objectives, table.hacan.relics) == (["Corner the Market"], ["Neuraloop"])


def test_an_agenda_that_reveals_an_objective_waits_until_the_deck_is_free():
    table = with_neuraloop()
    table.sol.does(playing.reveal_objective, "corner the market")
    table.sol.does(playing.reveal_agenda, "incentive program", table.sol.seat)
    for player in (table.hacan, table.xxcha, table.sol):
        player.votes("for", 1)
    assert table.objectives == []
    table.hacan.chooses("keep")
    assert table.objectives == ["Corner the Market"]
    table.hacan.chooses("keep")
    assert len(table.objectives) == 2


@pytest.mark.clause("neuraloop.1", "neuraloop.2")
@pytest.mark.parametrize("deck", ["stage I", "stage II", "secret"])
def test_it_can_purge_itself_for_a_card_of_any_deck_and_leaves_the_row_alone(deck):
    table = with_neuraloop()
    table.sol.does(playing.reveal_objective, "corner the market")
    face_down = row(table)

    table.hacan.does(playing.swap_objective, "neuraloop", deck)

    (objective,) = table.view().objectives
    assert objective.note.startswith(f"{deck},")
    assert table.zone("objectives:corner-the-market") is None
    assert (table.hacan.relics, table.hacan.asked, row(table)) == ([], None, face_down)


@pytest.mark.clause("neuraloop.2")
def test_swaps_chain_and_the_old_card_can_only_come_back_later():
    table = with_neuraloop("circlet", "the codex")
    table.sol.does(playing.reveal_objective, "corner the market")
    table.leave_only(decks.STAGE_1, spare := decks.STAGE_1.undealt(table.game)[0].partition(":")[2])

    table.hacan.does(playing.swap_objective, "circlet", "stage I")
    assert table.zone(f"objectives:{spare}") is Zone.DRAWN
    table.hacan.does(playing.swap_objective, "codex", "stage I")
    table.hacan.does(playing.swap_objective, "keep")

    assert (table.objectives, table.hacan.relics) == (["Corner the Market"], ["Neuraloop"])


@pytest.mark.clause("neuraloop.3")
def test_a_secret_made_public_is_scored_by_anyone_in_the_public_slot():
    table = with_neuraloop(decks="table")
    table.sol.does(playing.reveal_objective, "corner the market")
    table.hacan.does(playing.swap_objective, "neuraloop", "secret")
    table.hacan.chooses("cut supply lines")
    for secret in ("adapt new strategies", "form a spy network", "gather a mighty fleet"):
        table.sol.does(playing.score_objective, secret)
    table.sol.does(playing.next_phase, Phase.STATUS)

    for player in (table.sol, table.xxcha):
        player.does(playing.score_objective, "cut supply lines")

    assert (table.sol.points, table.xxcha.points, table.xxcha.view.scored_secrets) == (4, 1, [])
    table.xxcha.does(playing.score_objective, "corner the market")
    assert "already scored a public objective" in table.xxcha.prompt.text


def test_losing_a_relic_has_its_effects_but_its_own_ability_does_not_fire():
    table = with_neuraloop("shard", "obsidian", "dynamis core", "book", "nano-forge")
    table.hacan.does(playing.use_relic, "nano-forge", "lodor")
    for _ in range(4):
        table.hacan.does(playing.draw_secret)
    table.sol.does(playing.reveal_objective)

    table.hacan.does(playing.swap_objective, "shard", "secret")
    assert table.hacan.points == 0
    table.hacan.does(playing.swap_objective, "dynamis", "secret")
    assert "commodity value falls by 2" in table.said
    table.hacan.does(playing.swap_objective, "nano", "secret")
    assert "Lodor loses 2 resources" in table.said
    table.hacan.does(playing.swap_objective, "book", "secret")
    assert (table.hacan.points, table.game.speaker) == (0, None)
    table.hacan.does(playing.swap_objective, "obsidian", "secret")
    table.hacan.chooses(table.hacan.options[0])
    assert table.hacan.view.secret_count == 3


def test_incentive_program_is_a_reveal_too():
    table = with_neuraloop()
    table.sol.does(playing.reveal_agenda, "incentive program", 0)
    for player in (table.hacan, table.xxcha, table.sol):
        player.votes("for", 1)
    assert table.hacan.options == ["Purge Neuraloop"]


def test_an_owner_that_the_bot_did_not_know_of_can_still_answer_the_last_reveal():
    table = Table()
    table.sol.does(playing.reveal_objective, "corner the market")
    table.hacan.does(playing.swap_objective, "the codex", "stage II")
    table.hacan.chooses("found a golden age", "keep")
    assert (table.objectives, table.hacan.relics) == (["Found a Golden Age"], ["Neuraloop"])


def test_skipping_the_owner_keeps_the_objective():
    table = with_neuraloop()
    table.sol.does(playing.reveal_objective, "corner the market")
    table.hacan.chooses("neuraloop")
    table.sol.does(editing.skip)
    table.sol.chooses("stop waiting")
    assert (table.objectives, table.hacan.relics) == (["Corner the Market"], ["Neuraloop"])


def test_a_second_neuraloop_command_replaces_the_relic_that_the_first_named():
    table = with_neuraloop("shard", "maw of worlds")
    table.sol.does(playing.reveal_objective)
    table.hacan.does(playing.swap_objective, "shard")
    table.hacan.does(playing.swap_objective, "maw", "secret")
    assert table.hacan.relics == ["Neuraloop", "Shard of the Throne"]

    table.hacan.does(playing.swap_objective, "shard")
    table.hacan.does(playing.swap_objective, "keep")
    assert (table.hacan.relics, len(table.objectives)) == (["Neuraloop", "Shard of the Throne"], 1)


def test_neuraloop_may_purge_a_relic_that_the_bot_has_no_record_of():
    table = with_neuraloop(decks="table")
    table.sol.does(playing.reveal_objective, "corner the market")
    table.hacan.chooses(
        "another relic", "back", "another relic", "maw of worlds", "stage 1", "develop weaponry", "keep"
    )
    assert (table.zone("relics:maw-of-worlds"), table.hacan.relics) == (Zone.PURGED, ["Neuraloop"])
    assert table.objectives == ["Develop Weaponry"]


def test_neuraloop_recorded_after_a_reveal_answers_it_once_but_one_gained_after_it_does_not():
    table = Table()
    table.sol.does(playing.reveal_objective, "corner the market")
    table.hacan.gets("neuraloop")
    table.hacan.does(playing.swap_objective, "keep")
    with pytest.raises(Refused, match="No objective is being revealed"):
        table.hacan.does(playing.swap_objective)

    table = Table()
    table.sol.does(playing.reveal_objective, "corner the market")
    table.hacan.does(playing.gain_relic, None, "neuraloop", free=True)
    with pytest.raises(Refused, match="No objective is being revealed"):
        table.hacan.does(playing.swap_objective)


def test_a_status_phase_reveals_one_objective_however_it_is_asked_for():
    table = Table(decks="bot")
    table.sol.does(playing.next_phase, Phase.STATUS)
    table.hacan.does(playing.reveal_objective)
    assert (table.view().waiting, len(table.objectives)) == ([], 1)
    assert "Every card is readied" in table.said
