"""`ordinian setup`: asks for the token and saves it."""

import getpass
import os
import re
import sys
import tempfile
from pathlib import Path

from host import config, config_file
from host.errors import TOKEN_SHAPE, HostError

WHERE_TO_GET_A_TOKEN = """\
To get a token, open https://discord.com/developers/applications and choose
New Application, then Bot, then Reset Token, then Copy."""

# The Developer Portal shows these first, each with its own Copy button.
LOOKALIKES = {"Application ID": r"[0-9]{17,20}", "Public Key": r"[0-9a-f]{64}"}


def set_up(path: Path) -> None:
    lines = config_file.read_lines(path)
    config.from_lines(_with_token(lines, ""), path)  # a fault elsewhere in the file is told before the question
    token = _ask()
    _write_privately(path, "\n".join(_with_token(lines, token)) + "\n")
    print(f"Saved the token in {path}.")
    if not TOKEN_SHAPE.fullmatch(token):
        print("It does not look like a bot token, which has three parts joined by dots. Was it pasted exactly once?")
    if os.environ.get(config.TOKEN_VARIABLE):
        print(f"{config.TOKEN_VARIABLE} is set, and is used instead until you unset it.")


def _ask() -> str:
    try:
        if sys.stdin.isatty():
            print(WHERE_TO_GET_A_TOKEN)
            pasted = getpass.getpass("Paste the token (right-click; it stays invisible) and press Enter: ")
        else:
            pasted = sys.stdin.buffer.readline().decode(errors="replace")
    except EOFError:
        pasted = ""
    if not (token := config.clean_token(pasted, "That token")):
        raise HostError("No token was given, so nothing was saved.")
    for name, shape in LOOKALIKES.items():
        if re.fullmatch(shape, token):
            raise HostError(f"That is the {name}, not the token. The token is on the Bot page, under Reset Token.")
    return token


def _with_token(lines: list[str], token: str) -> list[str]:
    """The new line takes the place of the old one, and every other line stays."""
    old = [n for n, line in enumerate(lines) if re.match(r"""\s*["']?token["']?\s*=""", line)]
    kept = [line for n, line in enumerate(lines) if n not in old]
    kept.insert(old[0] if old else 0, f"token = {config_file.quoted(token)}")
    return kept


def _write_privately(path: Path, text: str) -> None:
    """The file is never half written, and never readable by others, not even for a moment."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.")
        try:
            with open(handle, "w", encoding="utf-8") as file:
                file.write(text)
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise HostError(f"Cannot write the config file {path}: {error.strerror}.") from None
