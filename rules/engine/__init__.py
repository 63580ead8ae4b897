"""What every rule stands on: state, steps, prompts, hooks and dice. It knows no rule of the game."""
