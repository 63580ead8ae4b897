import logging

import pytest

from tests.support.server import Server

pytest_plugins = ["tests.support.every_card", "tests.support.frozen"]


@pytest.fixture
async def server(tmp_path, caplog, monkeypatch):
    """Fails the test on any logged error, since discord.py logs some exceptions and goes on."""
    monkeypatch.setattr("referee.referee.new_seed", lambda: b"the same dice in every test run.")
    server = await Server(tmp_path / "games.db").open()
    server.expects_errors = False
    yield server
    await server.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert server.expects_errors or not errors, caplog.text
