"""Political Censure."""

from rules.cards.agendas.outcomes import AgendaRule
from rules.core import points
from rules.engine.hooks import Layer

law = AgendaRule("political-censure", by_hand="The ban on action cards is kept by the players.")
law.gives_owner(points.POINTS, Layer.ADD, 1)
