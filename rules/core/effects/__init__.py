"""What cards do again and again, so that each card can be about as short as its text."""
