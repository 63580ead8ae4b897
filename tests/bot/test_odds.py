async def test_odds_need_no_game_and_are_private(server):
    reply = await server.ann.slash("odds", attacker="dread", defender="1x cruiser")

    assert "**Attacker:** 1 × Dreadnought\n**Defender:** 1 × Cruiser" in reply
    assert "Attacker 89% · Defender 4% · draw 7%" in reply
    assert server.ann.screen.ephemeral
    assert not server.posts


async def test_odds_work_in_a_dm(server):
    reply = await server.ann.slash_in_dm("odds", attacker="2 cruisers", defender="cruiser x2", nebula=True)
    assert "in a nebula" in reply
    assert "Defender 54%" in reply


async def test_the_place_is_guessed_from_the_units_unless_it_is_given(server):
    sides = {"attacker": "2 dreads 2 inf", "defender": "3 infantry"}

    guessed = await server.ann.slash("odds", **sides)
    assert "Invasion" in guessed
    assert "Attacker 56%" in guessed

    given = await server.ann.slash("odds", **sides, place="space")
    assert "Attacker 100%" in given
    assert "Ground forces do not fight in space" in given


async def test_a_damaged_ship_cannot_sustain(server):
    # 6 in 10 against 4 in 10: of the 76 rounds in 100 that end it, 36 go to the dreadnought and 16 to the cruiser.
    reply = await server.ann.slash("odds", attacker="damaged dread", defender="cruiser")
    assert "Attacker 47% · Defender 21% · draw 32%" in reply


async def test_a_plain_flagship_says_what_was_assumed(server):
    assert "2 dice and hits on 7" in await server.ann.slash("odds", attacker="a flagship", defender="war sun")
    assert "plain flagship" not in await server.ann.slash("odds", attacker="sol flagship", defender="war sun")


async def test_a_fleet_that_is_half_understood_gets_no_odds(server):
    reply = await server.ann.slash("odds", attacker="2 dread, 3 crusiers", defender=",")

    assert "**Attacker:** 2 × Dreadnought" in reply
    assert "Attacker: I know no unit called “crusiers”. Did you mean cruiser" in reply
    assert "Defender: Name at least one unit." in reply
    assert "%" not in reply


async def test_too_large_a_fleet_is_told_the_limit(server):
    assert "The most is 50 a side" in await server.ann.slash("odds", attacker="5000 ff", defender="carrier")


async def test_in_a_game_the_odds_name_the_face_up_abilities_that_they_leave_out(server):
    ann, bob, _ = await server.start_game()
    await ann.slash("edit tech", add="Duranium Armor")
    await ann.slash("edit tech", add="Sarween Tools")

    reply = await bob.slash("odds", attacker="dread", defender="cruiser")

    owner = next(line for line in reply.splitlines() if "Duranium Armor" in line)
    assert "Left out, and in play here" in reply and "(ann)" in owner.lower()
    assert "Sarween" not in reply


async def test_with_no_fleets_it_shows_how_to_type_one(server):
    assert "Type a fleet like" in await server.ann.slash("odds")


async def test_what_needs_no_game_works_beside_one_that_does_not_load(server):
    ann, *_ = await server.start_game()
    await server.bot.database.rows("UPDATE games SET state = x'c1'")
    assert "Attacker 89%" in await ann.slash("odds", attacker="dread", defender="cruiser")
    for command in ("games", "help", "me"):
        assert "⚠️" not in await ann.slash(command)
