"""Strings that are stored or posted, and are in no registry. They are found by reading the source."""

import ast
import inspect
import pkgutil
import re
from collections import Counter
from functools import reduce
from importlib import import_module

from cogs.controls import Click, key
from rules.core import decks
from rules.engine.prompts import Option

WORD = re.compile(r"[a-z0-9][a-z0-9 _/:-]{0,29}")
PROSE = {"about", "does", "gist", "label", "nothing", "purpose", "reason", "request", "said", "text", "why"}


def stored(structs):
    """Option ids, short constants, and whatever is put in or compared with a text field of these structs.

    A frame holds a deck by its name.
    """
    fields = {
        field for each in structs for field, hint in inspect.get_annotations(each).items() if "str" in str(hint)
    } - PROSE

    def spelled(module, tree):
        for node in tree.body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper():
                yield from node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
        for node in ast.walk(tree):
            match node:
                case ast.Call(func, args, keywords):
                    made = _named(module, func)
                    names = ("id",) if made is Option else made.__struct_fields__ if made in structs else ()
                    given = dict(zip(names, args, strict=False)) | {each.arg: each.value for each in keywords}
                    yield from (given[name] for name in names if name in given and name not in PROSE)
                case ast.Assign([ast.Attribute(attr=field)], value) if field in fields:
                    yield value
                case ast.Compare(ast.Attribute(attr=field), _, [value]) if field in fields:
                    yield value

    return [*_counted("rules", spelled), *(deck.name for deck in decks.DECKS.values())]


def posted():
    """The verb of each control, and a sample of the whole custom id."""

    def spelled(module, tree):
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Name("Click"), [verb, *_]) | ast.Call(ast.Attribute(attr="_verb"), [_, verb, *_]):
                    yield verb
                case ast.keyword("verb", verb) | ast.Assign([ast.Name("IN_PLACE" | "GATHERING" | "TYPED")], verb):
                    yield from ast.walk(verb)

    verbs = {word.partition("#")[0] for word in _counted("cogs", spelled)}
    return [*verbs, str(Click("pick", 1, 2, 3, key("decline")))]


def _counted(package, spelled):
    """A word that three modules spell is `keep`, `keep#2` and `keep#3`, so it shows if any one of them drops it."""
    found = Counter()
    for each in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        if not each.name.startswith("rules.catalog"):
            module = import_module(each.name)
            nodes = spelled(module, ast.parse(inspect.getsource(module)))
            found.update({node.value for node in nodes if _is_word(node)})
    return [f"{word}#{n + 1}" if n else word for word, number in found.items() for n in range(number)]


def _is_word(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and WORD.fullmatch(node.value)


def _named(module, node):
    """The class that a dotted name stands for, if it is one."""
    found = reduce(lambda outer, name: getattr(outer, name, None), ast.unparse(node).split("."), module)
    return found if isinstance(found, type) else None
