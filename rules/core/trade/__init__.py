"""Transactions: their terms and timing, the offers that lead to them, and debts."""
