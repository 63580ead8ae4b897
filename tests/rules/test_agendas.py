import pytest

from rules import Refused, catalog
from rules.commands import editing, playing
from rules.core import decks
from rules.engine.state import Zone
from tests.support.table import Table


def vote(table, agenda, **ballots):
    """Reveal an agenda with the first player as speaker. Each gives an (outcome, votes), or abstains."""
    table.players[0].does(playing.reveal_agenda, agenda, 0)
    cast(table, **ballots)


def cast(table, **ballots):
    chosen = {getattr(table, name): ballot for name, ballot in ballots.items()}
    for player in [*table.players[1:], table.players[0]]:
        if player.asked and player.asked.topic == "outcome":
            player.votes(*chosen.get(player, ("abstain",)))


def secretly(*factions, **choices):
    return Table(*factions, events="hidden agenda", **choices)


@pytest.mark.clause("core-agenda.3", "core-agenda.12")
def test_an_open_vote_runs_from_the_speakers_left_and_a_law_stays_in_play():
    table = Table()
    table.sol.does(playing.reveal_agenda, "fleet regulations", table.hacan.seat)
    with pytest.raises(Refused, match="not your turn"):
        table.hacan.votes("for", 1)

    table.xxcha.chooses("for", 4)
    assert table.said == "🗳️ Xxcha (p2) votes **For**, 4 votes."
    table.sol.votes("against", 3)
    table.hacan.votes("abstain")

    assert "For **4**, Against **3**" in table.said
    assert table.laws == ["Fleet Regulations"]


@pytest.mark.clause("core-agenda.12")
def test_a_failed_law_and_a_directive_are_discarded():
    table = Table()
    vote(table, "fleet regulations", hacan=("against", 1))
    vote(table, "arms reduction", hacan=("for", 1))
    assert table.zone("agendas:fleet-regulations") is table.zone("agendas:arms-reduction") is Zone.DISCARD


@pytest.mark.clause("core-agenda.6", "core-agenda.8")
def test_the_speaker_picks_among_the_tied_or_with_no_votes_among_all():
    table = Table()
    vote(table, "minister of war", hacan=("hacan", 3), xxcha=("xxcha", 3), sol=("sol", 0))
    assert table.sol.options == ["Hacan (p1)", "Xxcha (p2)"]
    table.sol.chooses("xxcha")
    assert table.view().laws[0].note == "Xxcha (p2)"

    vote(table, "minister of peace")
    assert len(table.sol.options) == 3


@pytest.mark.parametrize("sets", ["base", "all"])
@pytest.mark.parametrize("events", ["none", "hidden agenda"])
@pytest.mark.parametrize("keeper", ["bot", "table"])
def test_every_agenda_can_be_voted_to_its_end(sets, events, keeper):
    for number, agenda in enumerate(catalog.agendas.in_sets(Table(sets=sets).game.sets)):
        table = Table(sets=sets, events=events, decks=keeper, seed=number)
        table.sol.does(playing.reveal_agenda, agenda.face, 0)
        while player := next((player for player in table.players if player.asked), None):
            asked = player.asked
            player.chooses(1 if asked.topic == "votes" else asked.options[number % 2 - 1].id)
        assert table.view().waiting == [], agenda.name
        assert "⚖️" in table.heard(), agenda.name
        assert all(card.zone is not Zone.DRAWN for card in table.game.cards.values())


@pytest.mark.clause("core-agenda.5")
def test_only_planets_that_fit_can_be_elected():
    table = Table(sets="base", map="26 19 0 0 0 24")
    table.sol.does(playing.reveal_agenda, "colonial redistribution", 0)
    assert table.hacan.options == ["Lodor", "Mehar Xull", "Wellon"]
    with pytest.raises(Refused, match="neither a home planet nor Mecatol Rex"):
        table.hacan.votes("mecatol", 1)
    cast(table, hacan=("lodor", 1))

    table.sol.does(playing.reveal_agenda, "senate sanctuary", 0)
    assert table.hacan.options == ["Lodor"]
    cast(table, hacan=("lodor", 1))
    assert [(law.name, law.note) for law in table.view().laws] == [("Senate Sanctuary", "Lodor")]


def test_an_agenda_with_nothing_to_elect_gives_way_to_another():
    table = Table(decks="bot")
    table.leave_only(decks.AGENDAS, "judicial-abolishment", "mutiny")
    table.sol.does(playing.reveal_agenda, "judicial abolishment", 0)
    assert table.view().agenda.name == "Mutiny"


def test_laws_can_be_repealed_and_voted_on_again():
    table = Table(decks="bot")
    vote(table, "political censure", hacan=("hacan", 1))
    vote(table, "miscount disclosed", hacan=("censure", 1))
    cast(table, hacan=("xxcha", 1))
    assert (table.hacan.points, table.xxcha.points) == (0, 1)

    vote(table, "judicial abolishment", hacan=("censure", 1))
    assert (table.laws, table.xxcha.points) == ([], 0)


@pytest.mark.clause("core-agenda.13")
def test_new_constitution_discards_every_law_but_not_their_points():
    table = Table(sets="base")
    vote(table, "shard of the throne", hacan=("hacan", 1))
    vote(table, "new constitution", hacan=("for", 1))
    assert (table.laws, table.hacan.points) == ([], 1)


def test_agendas_that_reach_the_decks_and_the_ledger():
    table = Table(decks="bot")
    table.leave_only(decks.RELICS, "the-codex")
    vote(table, "minister of antiquities", hacan=("xxcha", 1))
    vote(table, "archived secret", hacan=("xxcha", 1))
    vote(table, "incentive program", hacan=("against", 1))
    assert (table.xxcha.relics, table.xxcha.view.secret_count) == (["The Codex"], 1)
    assert table.view().objectives[0].note.startswith("stage II")

    vote(table, "search warrant", hacan=("hacan", 1))
    assert [len(player.secrets) for player in table.view().players] == [0, 2, 0]

    vote(table, "seed of an empire", hacan=("for", 1))
    table.sol.chooses("hacan, xxcha")
    assert [player.points for player in table.players] == [0, 1, 1]


def test_classified_document_leaks_makes_a_scored_secret_public_without_a_reveal():
    table = Table()
    table.sol.gets("neuraloop")
    table.hacan.does(playing.score_objective, "cut supply lines")
    vote(table, "classified document leaks", hacan=("cut supply lines", 1))
    assert (table.objectives, table.sol.asked, table.hacan.points) == (["Cut Supply Lines"], None, 1)


@pytest.mark.clause("core-agenda.7")
def test_representative_government_allows_one_vote_each():
    table = Table("sol", "argent", "xxcha")
    table.sol.does(editing.law, 0, "representative government", None)
    table.sol.does(playing.reveal_agenda, "mutiny", 0)
    table.argent.chooses("for")
    assert "votes **For**, 1 vote." in table.said


def test_public_execution_bars_its_victim_for_the_phase_and_moves_the_speaker_token():
    table = Table()
    vote(table, "public execution", hacan=("sol", 1))
    assert table.hacan.view.is_speaker
    table.sol.does(playing.reveal_agenda, "mutiny", table.hacan.seat)
    table.xxcha.votes("for", 1)
    assert table.sol.asked is None
    table.hacan.votes("for", 1)

    table.sol.does(playing.reveal_agenda, "arms reduction", table.xxcha.seat)
    assert table.sol.asked


def test_committee_formation_elects_a_player_with_no_vote():
    table = secretly()
    table.sol.does(editing.law, table.xxcha.seat, "committee formation", None)
    table.sol.does(playing.reveal_agenda, "minister of war", 0)
    table.xxcha.does(playing.act, "committee", "vote")
    table.xxcha.chooses("hacan")
    assert [(law.name, law.note) for law in table.view().laws] == [("Minister of War", "Hacan (p1)")]
    assert table.view().waiting == []


@pytest.mark.parametrize("keeper", ["bot", "table"])
def test_covert_legislation_is_known_only_to_the_speaker_until_the_end(keeper):
    table = Table(decks=keeper)
    table.leave_only(decks.AGENDAS, "covert-legislation", "minister-of-war")
    table.hacan.does(playing.reveal_agenda, "covert", 0)
    if keeper == "table":
        table.sol.chooses("minister of war")
    assert "Minister of War" in table.sol.heard
    assert "Minister of War" not in f"{table.hacan.heard} {table.view(table.hacan.seat)} {table.hacan.prompt}"

    cast(table, hacan=("xxcha", 2))
    assert table.laws == ["Minister of War"]


@pytest.mark.clause("hidden-agenda.3", "hidden-agenda.4")
def test_the_table_hears_the_totals_and_the_speaker_the_ballots():
    table = secretly()
    table.sol.does(playing.reveal_agenda, "arms reduction", 0)
    assert all(player.asked for player in table.players)
    table.sol.votes("for", 5)
    table.xxcha.votes("against", 4)
    assert (table.said, table.view().waiting) == ("", ["Hacan (p1) to vote"])
    assert "Xxcha (p2): **Against**" not in table.sol.heard

    table.hacan.votes("for", 3)

    assert "For **8**, Against **4**" in table.said
    assert not any(name in table.said for name in ("p0", "p1", "p2"))
    assert "Xxcha (p2): **Against**, 4 votes" in table.sol.heard
    assert table.hacan.heard == table.heard()


@pytest.mark.clause("hidden-agenda.3")
def test_a_ballot_is_cast_from_a_summary_and_can_be_changed_until_the_last_is_in():
    table = secretly()
    table.sol.does(playing.reveal_agenda, "arms reduction", 0)
    table.hacan.chooses("against", "back", "for", 7)
    assert "**For**, 7 votes" in table.hacan.prompt.text
    assert "Hacan" in table.view().waiting[0]
    table.hacan.chooses("cast")
    assert "Hacan" not in table.view().waiting[0]

    table.hacan.chooses("change", "against", 2, "cast")
    cast(table)

    assert "For **0**, Against **2**" in table.said
    with pytest.raises(Refused, match="No vote is open"):
        table.hacan.votes("for", 1)


@pytest.mark.clause("hidden-agenda.4")
@pytest.mark.parametrize(
    ("agenda", "winner", "named"),
    [
        ("conventions of war", "against", "Voted Against: Hacan (p1)."),
        ("conventions of war", "for", None),
        ("articles of war", "against", "Voted For: Xxcha (p2)."),
        ("mutiny", "for", "Voted For: Hacan (p1)."),
        ("fleet regulations", "against", None),
    ],
)
def test_voters_are_named_only_where_the_outcome_needs_them(agenda, winner, named):
    table = secretly()
    vote(table, agenda, hacan=(winner, 5), xxcha=("for" if winner == "against" else "against", 2))
    assert [line for line in table.said.splitlines() if line.startswith("Voted")] == ([named] if named else [])


def test_every_agenda_that_speaks_of_its_voters_names_them():
    for agenda in catalog.agendas.values():
        for outcome, effect in (line.split(": ", 1) for line in agenda.summary.splitlines() if ": " in line[:9]):
            table = secretly(sets="all" if agenda.set == "pok" else "base")
            vote(table, agenda.face, hacan=(outcome, 5))
            assert ("Voted " in table.said) == ("voted" in effect), agenda.name


@pytest.mark.clause("hidden-agenda.5")
@pytest.mark.parametrize("events", ["none", "hidden agenda"])
def test_argent_votes_first_and_openly_with_zeal(events):
    table = Table("sol", "hacan", "xxcha", "argent", "yin", events=events)
    table.sol.does(playing.reveal_agenda, "mutiny", 0)
    assert table.view().waiting == ["Argent (p3) to vote"]
    table.argent.votes("for", 2)
    assert "Argent (p3) votes **For**, 7 votes" in table.said
    assert table.hacan.asked


@pytest.mark.clause("core-agenda.1")
def test_a_ballot_shows_what_its_owner_has_spent_until_the_phase_ends():
    table = secretly()
    vote(table, "arms reduction", hacan=("for", 6))
    table.sol.does(playing.reveal_agenda, "fleet regulations", 0)
    assert "You have spent 6 votes" in table.hacan.prompt.text
    assert "You have spent 0 votes" in table.xxcha.prompt.text
    cast(table, hacan=("for", 1))
    assert "The agenda phase is over" in table.said

    table.sol.does(playing.reveal_agenda, "mutiny", 0)
    assert "You have spent 0 votes" in table.hacan.prompt.text


@pytest.mark.clause("hidden-agenda.1")
def test_the_silence_covers_the_agenda_phase_but_not_a_vote_outside_it():
    table = secretly()
    table.sol.does(playing.reveal_agenda, "mutiny", 0, outside=True)
    assert not playing.is_silent(table.game)
    cast(table, hacan=("for", 1))

    vote(table, "arms reduction", hacan=("for", 1))
    assert playing.is_silent(table.game)
    vote(table, "fleet regulations", hacan=("for", 1))
    assert not playing.is_silent(table.game)


def test_each_reveal_asks_who_is_speaker_unless_told():
    table = secretly(decks="bot")
    table.hacan.does(playing.reveal_agenda, "mutiny")
    assert "They will see every ballot" in table.hacan.prompt.text
    table.hacan.chooses("xxcha")
    assert "The speaker is Xxcha (p2)" in table.said


@pytest.mark.clause("core-agenda.7", "core-agenda.11")
def test_a_barred_voters_ballot_is_dropped_and_a_replacement_agenda_lifts_the_bar():
    table = secretly(decks="bot")
    table.leave_only(decks.AGENDAS, "mutiny", "arms-reduction", "fleet-regulations")
    table.sol.does(playing.reveal_agenda, "mutiny", 0)
    table.hacan.votes("for", 9)
    table.sol.does(playing.bar_voter, table.hacan.seat)
    with pytest.raises(Refused, match="You cannot vote"):
        table.hacan.votes("for", 9)
    cast(table, xxcha=("against", 1))
    assert "For **0**, Against **1**" in table.said

    table.sol.does(playing.reveal_agenda, "arms reduction", 0)
    table.sol.does(playing.bar_voter, table.hacan.seat)
    table.xxcha.votes("for", 77)
    table.xxcha.does(playing.discard_agenda)
    assert table.view().agenda.name == "Fleet Regulations"
    assert table.hacan.asked
    assert "77 votes" not in table.sol.heard


def test_nekro_cannot_vote_and_a_right_prediction_names_the_voters():
    table = secretly("sol", "nekro", "xxcha")
    table.sol.does(playing.reveal_agenda, "arms reduction", 0)
    assert table.nekro.asked is None
    table.nekro.does(playing.act, "predict", "vote")
    table.nekro.chooses("for")
    cast(table, xxcha=("for", 1))
    assert "Voted For: Xxcha (p2)." in table.said


def test_skipping_a_secret_vote_counts_the_ballots_that_are_in():
    table = secretly()
    table.sol.does(playing.reveal_agenda, "arms reduction", 0)
    table.sol.votes("for", 2)
    table.hacan.chooses("against", 9)  # never cast
    table.sol.does(editing.skip)
    table.sol.chooses("stop waiting")
    table.xxcha.chooses("agree")
    assert "For **2**, Against **0**" in table.said


@pytest.mark.parametrize("events", ["none", "hidden agenda"])
def test_a_typed_vote_replaces_one_that_was_half_made(events):
    table = Table(events=events)
    table.sol.does(playing.reveal_agenda, "arms reduction", 0)
    table.hacan.chooses("yes")
    table.hacan.votes("against", 5)
    cast(table)
    assert "For **0**, Against **5**" in table.said


def test_extra_votes_count_but_are_not_spent():
    table = secretly()
    table.sol.does(playing.reveal_agenda, "minister of war", 0)
    table.hacan.does(playing.vote, "me", 4, 3)
    table.xxcha.chooses("red", "2 votes", "cast")
    cast(table)
    assert "Hacan (p1) **7**, Sol (p0) **2**" in table.said
    assert table.view(table.hacan.seat).votes_spent == 4


def test_the_table_can_pause_after_the_totals_for_a_card_that_changes_the_outcome():
    table = secretly()
    table.sol.does(playing.reveal_agenda, "fleet regulations", 0)
    table.xxcha.does(playing.act, "pause", "vote")
    cast(table, hacan=("against", 1))
    assert "Against **1**" in table.said
    table.sol.chooses("for")
    assert table.laws == ["Fleet Regulations"]


def test_nobody_predicts_once_a_vote_is_known():
    table = Table("sol", "hacan", "nekro")
    table.sol.does(playing.reveal_agenda, "arms reduction", 0)
    table.hacan.votes("for", 20)
    with pytest.raises(Refused):
        table.nekro.does(playing.act, "predict", "vote")


def test_the_replacement_for_a_discarded_agenda_can_be_named_in_the_command():
    table = Table()
    table.sol.does(playing.reveal_agenda, "mutiny", 0)
    table.hacan.does(playing.discard_agenda)
    table.sol.does(playing.reveal_agenda, "arms reduction")
    assert table.view().agenda.name == "Arms Reduction"
