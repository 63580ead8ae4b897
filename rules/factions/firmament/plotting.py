"""Plot cards: who has which in play, whose control tokens are on them, and laying one face down."""

from collections.abc import Iterator

from rules import catalog
from rules.core import bookkeeping, decks, notices, objectives, planets
from rules.core.effects import targets
from rules.core.objectives import Score
from rules.engine import cards
from rules.engine.abilities import Use
from rules.engine.hooks import Layer, Source
from rules.engine.prompts import DECLINE, Option, Prompt, player_options
from rules.engine.records import Record, Timing
from rules.engine.rule import Rule
from rules.engine.state import Data, Game, Memory, Picks, Points, Seat, Zone
from rules.engine.steps import Ask, Question, Steps
from rules.engine.words import blockquote, count, listed

FIRMAMENT, OBSIDIAN = "firmament", "obsidian"

Rule("factions", FIRMAMENT)


class Plot(Data):
    face: str
    puppets: list[Seat]


class Plots(Memory, tag="plots"):
    """A plot is among the game's cards only once it is face up, so that nothing which lists cards can name it."""

    by: dict[Seat, list[Plot]] = {}  # in the order that they were laid, which is how the table tells them apart


class Unveil(Record, tag="unveil_obsidian"):
    """A player's faction has become the Obsidian. Their components are turned over at `when`."""

    seat: Seat


def of(game: Game, seat: Seat | None) -> list[Plot]:
    return [] if seat is None else game.recall(Plots).by.get(seat, [])


def puppets(game: Game, seat: Seat | None, face: str = "") -> list[Seat]:
    """Those with a control token on one plot of the player's, or with no face, on any."""
    marked = {each for plot in of(game, seat) if face in ("", plot.face) for each in plot.puppets}
    return [each for each in game.seating if each in marked]


def unused(game: Game) -> list[str]:
    laid = {plot.face for plots in game.recall(Plots).by.values() for plot in plots}
    return [plot.face for plot in catalog.plots.values() if plot.face not in laid]


def _is_face_up(game: Game, plot: Plot) -> bool:
    return plot.face in game.cards


def _public_name(game: Game, seat: Seat, plot: Plot) -> str:
    return cards.entry_of(plot.face).name if _is_face_up(game, plot) else f"plot {of(game, seat).index(plot) + 1}"


def _marks(game: Game, plot: Plot) -> str:
    return listed(planets.short_name(game, seat) for seat in plot.puppets) or "nobody"


class LayPlot(Question, tag="lay_plot"):
    doing = "lay a plot"
    manner = Ask.PRIVATE
    needed = True

    puppet: Seat
    optional: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = decks.card_options(unused(game))
        text = f"Which plot do you lay face down, with the control token of {game.name(self.puppet)} on it?"
        exits = [DECLINE] * bool(self.optional and options)
        return Prompt(text, options, "plot", suggested=[option.id for option in options[:1]], exits=exits)

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            game.tell(f"{game.name(seat)} lays no plot.")
            return []
        plot, entry = Plot(picks[0], [self.puppet]), cards.entry_of(picks[0])
        game.memory(Plots).by.setdefault(seat, []).append(plot)
        game.recheck()
        if game.players[seat].faction == OBSIDIAN:  # only a correction lays one so late
            cards.put(game, plot.face, Zone.PLAY, seat)
        name, side = _public_name(game, seat, plot), "up" if _is_face_up(game, plot) else "down"
        game.tell(f"🎭 {game.name(seat)} lays {name} face {side}, with the control token of {game.name(self.puppet)}.")
        game.tell(f"Your new plot is **{entry.name}**.{blockquote(entry.summary)}", seat)
        return []


class AddPuppet(Question, tag="add_puppet"):
    """May add a control token to a plot. With `corrects`, a token or a whole plot can be taken back as well."""

    doing = "put a control token on a plot"
    manner = Ask.PRIVATE

    corrects: bool = False

    def prompt(self, game: Game, seat: Seat) -> Prompt:
        options = []
        for n, plot in enumerate(of(game, seat)):
            name = cards.entry_of(plot.face).name
            for each in player_options(game, game.seating):
                short = planets.short_name(game, int(each.id))
                if int(each.id) not in plot.puppets:
                    options.append(Option(f"{n} {each.id}", f"{short} on {name}", group=name))
                elif self.corrects:
                    options.append(Option(f"{n} {each.id}", f"{short} off {name}", group=name))
            options += [Option(f"{n} ", f"Take back {name}", group=name)] * self.corrects
        text = "What do you correct?" if self.corrects else "You may put one more control token on one of your plots."
        return Prompt(text, options, "puppet", suggested=[DECLINE.id], exits=[DECLINE] * bool(options))

    def answer(self, game: Game, seat: Seat, picks: Picks) -> Steps:
        if picks == [DECLINE.id]:
            return []
        n, _, puppet = picks[0].partition(" ")
        plot = of(game, seat)[int(n)]
        name = _public_name(game, seat, plot)
        if not puppet:
            of(game, seat).remove(plot)
            cards.to_deck(game, plot.face)
            game.tell(f"🎭 {game.name(seat)} takes back {name}.")
        elif int(puppet) in plot.puppets:
            plot.puppets.remove(int(puppet))
            game.tell(f"🎭 {game.name(seat)} takes the control token of {game.name(int(puppet))} off {name}.")
        else:
            plot.puppets.append(int(puppet))
            game.tell(f"🎭 {game.name(seat)} puts the control token of {game.name(int(puppet))} on {name}.")
        return []


def whose_token(game: Game, use: Use) -> Prompt:
    among = targets.opponents(game, use.seat) if unused(game) else []
    return targets.player(game, "Whose control token goes on the new plot?", among, "All your plots are in play.")


within = Rule("abilities", "plots-within-plots")
marionettes = Rule("abilities", "marionettes")


@within.modifies(objectives.SCORES_AGAIN, Layer.SET)
def score_their_secrets(game: Game, source: Source, seat: Seat) -> bool | None:
    return True if source.owner == seat and unused(game) else None


@within.on(Timing.WHEN, Score)
def plot_instead(game: Game, source: Source, score: Score) -> Steps:
    card = game.cards.get(score.card)
    if score.seat != source.owner or not card or card.zone is not Zone.SCORED or card.holder in (None, score.seat):
        return []
    assert card.holder is not None
    score.cancelled = True
    # A line worth nothing, so that it is scored only once and counts towards a hero.
    game.ledger.append(Points(score.seat, 0, card.name, card.id))
    game.recheck()
    game.tell(
        f"⭐ {game.name(score.seat)} scores **{card.name}**, a secret objective of {game.name(card.holder)}, "
        f"for a plot instead of a point ({within.name})."
    )
    return [LayPlot(score.seat, card.holder)]


@within.modifies(notices.FACE_DOWN, Layer.ADD)
def keep_them_face_down(game: Game, source: Source, seat: Seat) -> tuple[tuple[str, str], ...] | None:
    laid = enumerate(of(game, seat) if seat == source.owner else (), 1)
    return tuple((plot.face, f"no. {n}, on {_marks(game, plot)}") for n, plot in laid) or None


@notices.shows(marionettes)
def show_the_puppets(game: Game) -> Iterator[str]:
    for seat in game.seating:
        if plots := [f"{_public_name(game, seat, plot)} on {_marks(game, plot)}" for plot in of(game, seat)]:
            yield f"Plots of {game.name(seat)}: {'; '.join(plots)}."


def note_the_plots(game: Game, source: Source, seat: Seat) -> tuple[str, ...] | None:
    marked = listed(planets.short_name(game, each) for each in puppets(game, seat))
    return (f"{count(len(of(game, seat)), 'plot')} on {marked}",) if marked and seat == source.owner else None


def _corrects(game: Game, use: Use) -> str:
    return "corrects their plots." if game.companion else "corrects their plots by hand."


for _rule in (within, marionettes):
    _rule.modifies(planets.KEY_NOTES, Layer.ADD)(note_the_plots)
    bookkeeping.action(_rule, "Add a plot by hand", "add", targets=whose_token, says=_corrects)(
        lambda game, use: [LayPlot(use.seat, int(use.target), optional=True)]
    )
    bookkeeping.action(
        _rule, "Correct a plot", "correct", when=lambda game, use: bool(of(game, use.seat)), says=_corrects
    )(lambda game, use: [AddPuppet(use.seat, corrects=True)])
