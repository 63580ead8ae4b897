"""A player's sheet: their figures in tiles, then what they have in rows of chips."""

from functools import partial

from render import palette, panel, symbols, text
from render.geometry import Box
from render.owners import Livery
from render.panel import WIDTH, Panel
from render.pen import Pen
from render.units import SILHOUETTES
from rules.engine.pictures import Chip, PlayerSheet, Section

_SIZE = 28  # of a chip's lettering
_CHIP_HEIGHT = 48
_PADDING = 14
_SIGN_WIDTH = 46
_GAP = 8
_FIRST_FIGURES = 3  # the command pools have a row of their own


def lay_out(page: Panel, sheet: PlayerSheet) -> None:
    page.row(108, partial(_heading, sheet=sheet))
    for figures in filter(None, (sheet.figures[:_FIRST_FIGURES], sheet.figures[_FIRST_FIGURES:])):
        page.row(104 + _GAP, partial(_figures, figures=figures))
    for section in sheet.sections:
        page.row(58, partial(_title, section=section))
        for chips in flow(section.chips):
            page.row(_CHIP_HEIGHT + _GAP, partial(_chips, chips=chips, private=section.private))
    if any(chip.exhausted for section in sheet.sections for chip in section.chips):
        page.skip(12)
        page.write("What is struck through is exhausted.", 24, palette.MUTED, lines=1)


def flow(chips: tuple[Chip, ...]) -> list[list[Chip]]:
    rows: list[list[Chip]] = []
    for chip in chips:
        if rows and sum(width(each) + _GAP for each in rows[-1]) + width(chip) <= WIDTH:
            rows[-1].append(chip)
        else:
            rows.append([chip])
    return rows


def width(chip: Chip) -> float:
    return min(WIDTH, text.measure(text.printable(chip.words), _SIZE) + 2 * _PADDING + _SIGN_WIDTH * bool(chip.sign))


def _heading(pen: Pen, sheet: PlayerSheet) -> None:
    player = sheet.player
    Livery.of(player.colour).plate(pen, Box(0, 0, WIDTH, 96), 12)
    pen.plate(Box(6, 6, WIDTH - 6, 90), 8, palette.TILE)
    panel.name(pen.at(18, 48), player, 40, WIDTH - 290)
    right = pen.at(WIDTH - 22, 0)
    right.at(0, 34 if player.detail else 48).write(
        f"{player.points}/{sheet.target} VP", 38, align="r", within=240, bold=True
    )
    right.at(0, 70).write(player.detail, 24, palette.MUTED, align="r", within=240)


def _figures(pen: Pen, figures: tuple[tuple[str, str], ...]) -> None:
    across = (WIDTH + _GAP) / len(figures) - _GAP
    for number, (name, value) in enumerate(figures):
        here = pen.at((across + _GAP) * number + across / 2, 0)
        here.plate(Box(-across / 2, 0, across / 2, 104), 10, palette.TILE)
        here.at(0, 38).write(value, 48, within=across - 16, bold=True)
        here.at(0, 81).write(name, 26, palette.MUTED, within=across - 16)


def _title(pen: Pen, section: Section) -> None:
    words = section.title + " · in your hand" * section.private
    pen.at(0, 34).write(words, 27, palette.FRACTURE if section.private else palette.MUTED, align="l", bold=True)


def _chips(pen: Pen, chips: list[Chip], private: bool) -> None:
    pen = pen.at(0, _CHIP_HEIGHT / 2)
    for chip in chips:
        across, left = width(chip), _PADDING + _SIGN_WIDTH * bool(chip.sign)
        ground = palette.LANE_TILE if chip.exhausted else palette.PRIVATE if private else palette.CHIP
        pen.plate(Box(0, -_CHIP_HEIGHT / 2, across, _CHIP_HEIGHT / 2), 9, ground)
        sign = pen.at(_PADDING + 18, 0, 1.5)
        if chip.sign in SILHOUETTES:
            SILHOUETTES[chip.sign].paint(sign, palette.WHITE, ground)
        elif chip.sign:
            symbols.specialty(sign, chip.sign)
        ink = palette.MUTED if chip.exhausted else palette.WHITE
        pen.at(left, 0).write(chip.words, _SIZE, ink, align="l", within=WIDTH - left - _PADDING)
        if chip.exhausted:
            pen.line([(left - 4, 2), (across - _PADDING + 4, 2)], ink, 1.5)
        pen = pen.at(across + _GAP, 0)
