"""Reading a small TOML file as Notepad, PowerShell and word processors save it."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from host.errors import HostError

_CURLY = "“”„‘’‚«»"
_QUOTED = re.compile(rf"""(\s*[\w-]+\s*=\s*)(["'{_CURLY}])(.*?)(["'{_CURLY}])(\s*(?:#.*)?)""")
_DELIBERATE_ESCAPE = re.compile(r'\\(?:[\\"]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})')


def read_lines(path: Path) -> list[str]:
    """The file's lines, with everyday slips mended. A missing file has none."""
    try:
        raw = path.read_bytes()
        text = raw.decode(json.detect_encoding(raw))
    except FileNotFoundError:
        if (misnamed := path.with_name(f"{path.name}.txt")).exists():
            raise HostError(f"{misnamed} has .txt at the end of its name. Rename it to {path.name}.") from None
        return []
    except OSError as error:
        raise HostError(f"Cannot read the config file {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise HostError(f"{path} is not UTF-8 text. Save it again as plain text, with the UTF-8 encoding.") from None
    return [_mended(line) for line in text.splitlines()]


def parse(lines: list[str], path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except tomllib.TOMLDecodeError as error:
        # The parser's own words may quote the file, token and all.
        number = re.search(r"at line (\d+)", str(error))
        where = f"Line {number[1]}" if number else "The end"
        if "overwrite" in str(error):
            raise HostError(f"{where} of {path} repeats a setting. Keep only one of the two.") from None
        raise HostError(f'{where} of {path} cannot be read. Write it as name = "value", with the quotes.') from None


def quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


def _mended(line: str) -> str:
    line = re.sub("[\u200b\ufeff]", "", line).replace("\xa0", " ").rstrip()
    if re.fullmatch(r"\s*```\w*", line):  # copied along with an example
        return ""
    if not (match := _QUOTED.fullmatch(line)):
        return line
    start, opening, value, closing, end = match.groups()
    is_curly = opening in _CURLY or closing in _CURLY
    # TOML would refuse "C:\Users", and quietly read "C:\new" as holding a line break.
    is_windows_path = opening == closing == '"' and "\\" in _DELIBERATE_ESCAPE.sub("", value)
    return f"{start}{quoted(value)}{end}" if is_curly or is_windows_path else line
