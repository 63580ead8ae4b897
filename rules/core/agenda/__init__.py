"""Agendas: revealing one, voting on it and enacting it."""
