"""The kinds of step that have a prompt, and no frozen game."""

NEVER_WAITING = {
    "harrow": "it picks its own target",
    "objective_goods": "there is only one way to pay, which it takes",
    "react": "it is played from a plan, and passes if the plan does not fit",
}

# These can wait, but no rules test stops at one. Write such a test, take the tag out and run `make freeze`.
NOT_REACHED = {
    "choose_frontier",
    "choose_heirs",
    "choose_objective",
    "choose_planet_to_explore",
    "ground_dock",
    "imperial_seal_secondaries",
    "lift_their_token",
    "move_sleeper",
    "neuraloop_relic",
    "orders_votes",
    "place_breach",
    "research_team",
    "viper_hides_elsewhere",
}

UNFROZEN = NEVER_WAITING.keys() | NOT_REACHED
