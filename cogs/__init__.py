"""Discord only: commands, the prompt renderer and delivery."""
