"""A plugin that fails the run, under `--every-card`, if no rules test has played some automated card."""

import pytest

from rules import catalog
from simulation import census

PLAYED = set()


def pytest_addoption(parser):
    parser.addoption("--every-card", action="store_true", help="fail if an automated card is played by no rules test")


@pytest.fixture(autouse=True)
def _census(request):
    """Games of random moves play cards too, and prove nothing about them."""
    census.watch()
    census.PLAYED.clear()
    yield
    if request.node.nodeid.startswith("tests/rules/") and "at_random" not in request.node.nodeid:
        PLAYED.update(census.PLAYED)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    PLAYED.update(getattr(node, "workeroutput", {}).get("played", ()))


def pytest_sessionfinish(session):
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["played"] = sorted(PLAYED)
    elif session.config.getoption("every_card") and census.unplayed(PLAYED, catalog.faces.values()):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    for entry in census.unplayed(PLAYED, catalog.faces.values()) if config.getoption("every_card") else ():
        terminalreporter.line(f"FAILED: {entry.face} is automated, and no test plays it", red=True)
