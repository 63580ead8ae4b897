"""The settings, from the config file and the environment."""

import os
import re
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import msgspec
from rapidfuzz import process

from host import config_file
from host.errors import HostError

TOKEN_VARIABLE = "DISCORD_TOKEN"
NEAR_MISS = 65  # out of 100


@dataclass(frozen=True)
class Config:
    token: str = field(default="", repr=False)
    database: Path = Path("ordinian.db")


def load_config(path: str | os.PathLike[str]) -> Config:
    """Raises HostError if the file is faulty. If it is missing, every setting has its default."""
    path = Path(path).absolute()
    config = from_lines(config_file.read_lines(path), path)
    token = environment_token() or clean_token(config.token, f"The token in {path}")
    return replace(config, token=token, database=_locate(config.database, path))


def from_lines(lines: list[str], path: Path) -> Config:
    """The settings as they are written."""
    settings, known = config_file.parse(lines, path), [each.name for each in fields(Config)]
    for key in settings:
        if key not in known:
            raise HostError(_unknown(key, known, path))
    try:
        return msgspec.convert(settings, Config, dec_hook=_as_path)
    except msgspec.ValidationError as error:
        key = str(error).rpartition("$.")[2].rstrip("`")
        raise HostError(f'The {key} in {path} must be text in quotes: {key} = "...".') from None


def environment_token() -> str:
    return clean_token(os.environ.get(TOKEN_VARIABLE, ""), TOKEN_VARIABLE)


def clean_token(pasted: str, source: str) -> str:
    """Without what tends to be copied along with it. `source` names it in an error."""
    wrapping = "[\\s\"'`<>“”‘’\u200b\ufeff]*"
    token = re.sub(rf"(?i)^{wrapping}(bot\s{wrapping})?|{wrapping}$", "", pasted)
    if not re.fullmatch("[!-~]*", token):
        raise HostError(f"{source} has a space or an odd character in it. Copy it again from the Bot page.")
    return token


def _as_path(wanted: type, value: Any) -> Path:
    return Path(value.strip() if isinstance(value, str) else value)


def _unknown(key: str, known: list[str], path: Path) -> str:
    if len(key) >= 20 and key not in (key.lower(), key.upper()):
        return f'{path} seems to have the token in place of a setting\'s name. Write it as token = "...".'
    near = process.extractOne(key.lower(), known, score_cutoff=NEAR_MISS)
    advice = f'Did you mean "{near[0]}"?' if near else f"The settings are {' and '.join(known)}, with no [heading]."
    return f"Unknown setting {config_file.quoted(key)} in {path}. {advice}"


def _locate(database: Path, config: Path) -> Path:
    written = str(database)
    if not database.name or not written.isprintable():
        raise HostError(f'The database in {config} must name a file, such as "{Config.database}".')
    # Elsewhere a Windows path is a legal file name, and would quietly start an empty database.
    if os.name != "nt" and re.match(r"[A-Za-z]:[\\/]|\\\\", written):
        raise HostError(f"The database in {config} is a Windows path, and this is not Windows. Give its path here.")
    return config.parent / os.path.expanduser(os.path.expandvars(written.replace("\\", "/")))
