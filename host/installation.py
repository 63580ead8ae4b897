"""Commands to tell the host, spelt so that they work for this installation."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib import metadata, util
from pathlib import Path

NAME = "ordinian"


def own_command(*arguments: str) -> str:
    """Ordinian usually sits in a virtual environment that is not on the PATH."""
    script, on_path = Path(sys.argv[0]), shutil.which(NAME)
    if script.suffix == ".py":
        return _typed(sys.executable, sys.argv[0], *arguments)
    is_elsewhere = script.stem == NAME and not (on_path and Path(on_path).resolve().parent == script.resolve().parent)
    return _typed(sys.argv[0] if is_elsewhere else NAME, *arguments)


def command_to_add(extra: str) -> str:
    """It names what the extra needs, since `ordinian[extra]` would be looked for in a package index."""
    try:
        requirements = [each.partition(";") for each in metadata.requires(NAME) or []]
        wanted = [name.strip() for name, _, marker in requirements if marker.strip() == f'extra == "{extra}"']
    except metadata.PackageNotFoundError:  # run straight from its folder
        wanted = [f"{Path(__file__).parents[1]}[{extra}]"]
    if util.find_spec("pip") is None and shutil.which("uv"):
        return _typed("uv", "pip", "install", "--python", sys.executable, *wanted)
    return _typed(sys.executable, "-m", "pip", "install", *wanted)


def _typed(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
