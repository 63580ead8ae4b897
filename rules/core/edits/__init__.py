"""Setting things by hand: in the open, logged, and with a way back for the player concerned."""
