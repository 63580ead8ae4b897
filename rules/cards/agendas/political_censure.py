"""Political Censure: a point for as long as it is held, and no action cards."""

from rules.cards.agendas.outcomes import AgendaRule
from rules.core import action_cards, points
from rules.engine.abilities import MAY_USE
from rules.engine.hooks import Layer

law = AgendaRule("political-censure")
law.gives_owner(points.POINTS, Layer.ADD, 1)
law.forbids(MAY_USE, lambda game, source, use: use.seat == source.owner and use.kind == action_cards.KIND)
