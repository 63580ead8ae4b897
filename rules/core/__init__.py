"""The rules of the game itself. Nothing here names a card."""
