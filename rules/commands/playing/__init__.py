"""The commands of play. Each starts a track, and answers what it can of its prompts from the options given."""

from rules.commands.playing.agendas import bar_voter, discard_agenda, hush, is_silent, reveal_agenda, vote
from rules.commands.playing.common import named_card
from rules.commands.playing.exploring import explore_edge, explore_frontier, explore_planet
from rules.commands.playing.fragments import fragment_ids, read_fragments
from rules.commands.playing.moving import move
from rules.commands.playing.objectives import draw_secret, reveal_objective, score_objective
from rules.commands.playing.producing import produce
from rules.commands.playing.relics import gain_relic, give, purge_relic, swap_objective, turn_relic, use_relic
from rules.commands.playing.turns import act, answer, next_phase, roll

__all__ = [
    "act",
    "answer",
    "bar_voter",
    "discard_agenda",
    "draw_secret",
    "explore_edge",
    "explore_frontier",
    "explore_planet",
    "fragment_ids",
    "gain_relic",
    "give",
    "hush",
    "is_silent",
    "move",
    "named_card",
    "next_phase",
    "produce",
    "purge_relic",
    "read_fragments",
    "reveal_agenda",
    "reveal_objective",
    "roll",
    "score_objective",
    "swap_objective",
    "turn_relic",
    "use_relic",
    "vote",
]
