"""What the person who runs the bot meets: the config file, set-up, serving and their errors."""
