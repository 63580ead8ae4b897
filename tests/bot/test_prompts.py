"""Whatever shape a prompt has, its controls fit Discord and mean what they say."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cogs import prompts
from cogs.controls import Click, button
from rules.core.views import PromptView
from rules.engine.prompts import Option, Prompt


@st.composite
def any_prompt(draw):
    amounts = draw(
        st.lists(st.tuples(st.integers(1, 12), st.integers(1, 2)), min_size=1, max_size=draw(st.integers(1, 90)))
    )
    most = draw(st.integers(1, 30))
    options = [
        Option(f"o{n}", f"Option {n}", most=each, weight=1 if most == 1 else weight)
        for n, (each, weight) in enumerate(amounts)
    ]
    label = draw(st.sampled_from(["Exit", "", " \n", "long " * 60]))
    exits = [Option(f"e{n}" * 60, label, label) for n in range(draw(st.sampled_from([0, 1, 3, 4, 8, 9, 26, 60])))]
    prompt = Prompt("?", options, least=draw(st.integers(1, most)), most=most, suggested=["o0"], exits=exits)
    prompt.shortcuts = options[: draw(st.integers(0, 12)) * (most == 1)]
    assume(prompt.available >= prompt.least)
    return prompt


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(any_prompt(), st.integers(0, 3), st.booleans())
def test_every_control_fits_and_stands_for_an_option(prompt, page, has_basket):
    basket = ["o0"] * (has_basket and prompts.uses_basket(prompt))
    question = prompts.Question(1, PromptView(1, 0, prompt, basket, None, frozenset()), page)
    question.controls.buttons(button("Undo", Click("undo", 1)))

    rows = question.controls.view().to_components()
    items = [item for row in rows for item in row["components"]]
    assert len(rows) <= 5
    assert len({item["custom_id"] for item in items}) == len(items)
    for item in items:
        assert len(item["custom_id"]) <= 100
        for each in item.get("options", [item]):
            assert 0 < len(each["label"].strip()) <= (80 if each is item else 100)
            assert len(each.get("description", "")) <= 100
        click = Click.parse(item["custom_id"])
        values = [line["value"] for line in item.get("options", [])] or [click.arg] * (click.verb in ("pick", "add"))
        assert "gone" not in prompts.picks_for(prompt, values)
        if "options" in item:
            assert item["min_values"] <= item["max_values"] <= len(item["options"]) <= 25
        if click.verb == "pick" or (click.verb == "menu" and prompts.is_single(prompt)):
            assert not any(prompt.objection(prompts.picks_for(prompt, [value])) for value in values)


@settings(derandomize=True, max_examples=40, database=None, deadline=None)
@given(any_prompt())
def test_paging_reaches_every_option_and_exit(prompt):
    reached, page = set(), 0
    while True:
        question = prompts.Question(1, PromptView(1, 0, prompt, [], None, frozenset()), page)
        items = [item for row in question.controls.view().to_components() for item in row["components"]]
        for item in items:
            values = [line["value"] for line in item.get("options", [])] or [Click.parse(item["custom_id"]).arg]
            reached.update(prompts.picks_for(prompt, values))
        page += 1
        if not any(item.get("label", "").startswith(f"More ({page}/") for item in items):
            break
    assert reached >= {each.id for each in (*prompt.options, *prompt.exits)}


def test_a_long_label_keeps_its_lock():
    prompt = Prompt("?", [Option("a", "long " * 40)])
    question = prompts.Question(1, PromptView(1, 0, prompt, [], None, frozenset("a")))
    assert question.controls.view().children[0].label.endswith(prompts.FINAL)
