"""Adds what is missing to the frozen saves: `make freeze`."""

import argparse
import subprocess
import sys

from tests.saves import databases, shape, whole
from tests.support import frozen


def main():
    parser = argparse.ArgumentParser(prog="make freeze", description=__doc__)
    parser.add_argument("tests", nargs="*", default=["tests/rules"], help="the tests that reach the new steps")
    parser.add_argument("--afresh", action="store_true", help="first discard all that is frozen; never after a release")
    arguments = parser.parse_args()
    every = (shape.FILE, frozen.GAMES, *whole.every(), *databases.every(), *databases.exports())
    for path in every if arguments.afresh else ():
        path.unlink(missing_ok=True)
    now = shape.describe()
    if shape.FILE.exists() and (complaint := shape.complaint(shape.read(), now)):
        return complaint
    shape.write(now)
    if not (databases.CURRENT.exists() and databases.EXPORT.exists()):
        databases.freeze()
    if not whole.CURRENT.exists():
        whole.freeze()
    if frozen.missing(frozen.read()):
        subprocess.run([sys.executable, "-m", "pytest", "-q", "--freeze", "-k", "not at_random", *arguments.tests])
    if missing := frozen.missing(frozen.read()):
        return f"No test left a sound game waiting at: {', '.join(sorted(missing))}"
    return None


if __name__ == "__main__":
    sys.exit(main())
