"""Checks and Balances: strategy cards are picked for others, or few planets are readied."""

from rules.cards.agendas.outcomes import AgendaRule, each_player, left_to_table
from rules.core import goods, strategy
from rules.core.agenda.enacting import Enact
from rules.core.agenda.sitting import UNTIL_ADJOURNED, Adjourn
from rules.core.effects import everyone
from rules.core.strategy import Pick
from rules.engine.hooks import Source
from rules.engine.prompts import Option, Prompt, player_options
from rules.engine.records import Timing
from rules.engine.state import Game, Lasting, Picks, Seat
from rules.engine.steps import Question, Steps
from rules.engine.words import listed

READIED = 3

law = AgendaRule("checks-and-balances")


@law.on(Timing.BEFORE, Pick)
def give_it_away(game: Game, source: Source, pick: Pick) -> Steps:
    return [GiveCard(pick.seat, pick.id)] if source.card else []


class GiveCard(Question, tag="checks_and_balances"):
    doing = "give away a strategy card"
    needed = True

    pick: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        short = [
            each for each in game.clockwise(seat)[1:] if len(strategy.held(game, each)) < strategy.cards_each(game)
        ]
        text = f"**{law.name}**: who gets **{strategy.title(Pick.of(game, self.pick).card)}**?"
        return Prompt(text, player_options(game, short), "player", suggested=[str(each) for each in short[:1]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        to = Pick.of(game, self.pick).to = int(picks[0])
        game.tell(f"{game.name(seat)} gives it to {game.name(to)} ({law.name}).")
        return []


@law.on_against
def limit_the_readying(game: Game, enact: Enact) -> None:
    if not left_to_table(game, f"When the agenda phase ends, ready only {READIED} planets each"):
        game.lasting.append(Lasting(law.face, None, UNTIL_ADJOURNED))


@law.on(Timing.BEFORE, Adjourn)
def choose_what_readies(game: Game, source: Source, adjourn: Adjourn) -> Steps:
    if source.card:
        return []
    for id in list(game.recall(goods.Unseen).spent):  # these may now stay exhausted, for all to see
        goods.turn(game, id, exhausted=True)
    return everyone.each(each_player(game), lambda seat: [ReadyFew(seat, adjourn.id)], "choose planets to ready")


class ReadyFew(Question, tag="ready_few_planets"):
    doing = "choose planets to ready"
    needed = True

    adjourn: int

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        spent = [each for each in goods.funds(game, seat) if each.exhausted]
        spent.sort(key=lambda each: -max(each.resources, each.influence))
        options = [Option(each.id, each.name, each.detail) for each in spent if spent[READIED:]]
        text = f"**{law.name}**: which {READIED} planets do you ready? The rest stay exhausted."
        return Prompt(text, options, "planets", READIED, READIED, [each.id for each in options[:READIED]])

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        options = self.prompt(game, seat).options
        Adjourn.of(game, self.adjourn).unreadied += [each.id for each in options if each.id not in picks]
        game.tell(f"{game.name(seat)} readies only {listed(each.label for each in options if each.id in picks)}.")
        return []
