"""The layout of docs/architecture.md, and the habits that keep the code plain to read."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from typing import NamedTuple

import pytest

from tests.support import ROOT

GAMES = {"fest", "hair"}
MAY_IMPORT = {
    "core": set(),
    "guide": {"core"},
    "fest": {"core", "guide"},
    "hair": {"core", "guide"},
    "store": {"core", *GAMES},
    "keepsakes": {"core", *GAMES, "store"},
    "conversation": {"core", "guide", *GAMES, "store", "keepsakes"},
    "web": {"core", "guide", *GAMES, "conversation"},
    "app": {"core", "guide", *GAMES, "conversation", "web"},
    "cli": {"core", "guide", *GAMES, "store", "keepsakes", "conversation", "web", "app"},
}
SERVER = {"starlette", "uvicorn"}
FRONT = {"textual", "rich", "typer", "click", *SERVER}
INPUT_OUTPUT = {"os", "sys", "io", "pathlib", "shutil", "subprocess", "socket", "tempfile", "tomllib", "tomli_w"}
NEVER_USES = {
    **dict.fromkeys(("core", "guide", *GAMES), FRONT | INPUT_OUTPUT | {"filelock", "platformdirs"}),
    **dict.fromkeys(("store", "keepsakes", "conversation"), FRONT),
    "web": FRONT - SERVER,
    "app": {"typer", "click", *SERVER},
    "cli": {"textual", *SERVER},
}
MAY_DRAW_FROM = (
    "companion.core.details.SHADES",
    "companion.app",
    "companion.web",
    "companion.core.errors",
    "companion.conversation",
    "companion.fest.board",
    "companion.hair.board",
    "companion.core.limits",
    "companion.core.receipts",
    "companion.core.story",
    "companion.core.text",
    "companion.forms.steps.GridPosition",
    "companion.forms.steps.ENTER_IT",
    "companion.forms.steps.LIST",
    "companion.forms.steps.Takes",
    "companion.forms.steps.WORK_IT_OUT",
    "companion.forms.steps.narrowed",
)
AT_THE_EDGES = (
    *("core.game", "core.table", "core.toml_keys", "core.values"),
    *("fest.ranking", "fest.sheet", "fest.view"),
    *("store.games", "store.record", "store.undo_steps", "keepsakes.json_view"),
    *("cli.shared",),
)
"""Where `Any` may stand: values out of TOML or the notation, JSON on its way out, and the aliases for either game."""


class Import(NamedTuple):
    name: str
    is_for_types: bool


class Module(NamedTuple):
    name: str
    package: str
    nodes: list
    imports: list


def imports_in(nodes):
    guards = [node for node in nodes if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"]
    for_types = {id(statement) for guard in guards for statement in guard.body}
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (Import(alias.name, id(node) in for_types) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "Imports are written in full."
            yield from (Import(f"{node.module}.{alias.name}", id(node) in for_types) for alias in node.names)


@cache
def modules(folder="companion"):
    found = {}
    for path in sorted((ROOT / folder).rglob("*.py")):
        parts = [part for part in path.relative_to(ROOT).with_suffix("").parts if part != "__init__"]
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        found[".".join(parts)] = Module(".".join(parts), "".join(parts[1:2]), nodes, list(imports_in(nodes)))
    return found


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def imports_of(package):
    return [
        (module.name, each.name)
        for module in modules().values()
        if module.package == package
        for each in module.imports
    ]


def test_every_package_has_its_place():
    assert {path.parent.name for path in ROOT.glob("companion/*/__init__.py")} == set(MAY_IMPORT)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_what_lies_below_it(package):
    above = [f"companion.{other}" for other in MAY_IMPORT if other != package and other not in MAY_IMPORT[package]]
    assert [pair for pair in imports_of(package) if within(pair[1], *above, *NEVER_USES[package])] == []


def test_no_files_import_each_other_in_a_circle():
    def file_of(name):
        return name if name in modules() else name.rpartition(".")[0]

    graph = {
        module.name: {file_of(each.name) for each in module.imports if not each.is_for_types} - {module.name}
        for module in modules().values()
    }
    assert set(TopologicalSorter(graph).static_order()) >= set(modules())


@pytest.mark.parametrize("game", sorted(GAMES))
def test_a_games_rules_know_nothing_of_guided_entry(game):
    """Its `moves` is where the two meet, since a move is defined once."""
    guided = (f"companion.{game}.guide", f"companion.{game}.moves")
    rules = [pair for pair in imports_of(game) if not within(pair[0], *guided)]
    assert [pair for pair in rules if within(pair[1], "companion.forms", f"companion.{game}.guide")] == []


@pytest.mark.parametrize("front_end", ["app", "web"])
def test_a_front_end_only_draws_pages(front_end):
    ours = [pair for pair in imports_of(front_end) if within(pair[1], "companion")]
    assert [pair for pair in ours if not within(pair[1], *MAY_DRAW_FROM)] == []
    behind_the_page = {"state", "table", "rules", "shared", "file"}
    assert found(lambda node: isinstance(node, ast.Attribute) and node.attr in behind_the_page, front_end) == []


def test_the_conversation_proposes_no_keys_of_its_own():
    assert found(lambda node: isinstance(node, ast.Call) and is_keyed_option(node), "conversation") == []


def is_keyed_option(call):
    is_option = getattr(call.func, "id", "") in ("Option", "Offer")
    return is_option and any(keyword.arg in ("key", "shortcut") for keyword in call.keywords)


def test_tests_import_no_benchmark():
    assert [
        module.name
        for module in modules("tests").values()
        for each in module.imports
        if within(each.name, "benchmarks")
    ] == []


def test_a_one_off_sum_loads_neither_the_app_nor_the_store():
    script = (
        "import sys; from companion.cli.main import run;"
        "run(['fest', 'collect', '--attendance', '5', '--ticket', '3']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split()
    assert b"companion.fest.rulebook" in loaded
    assert {b"textual", b"companion.app", b"companion.conversation", b"companion.store"}.isdisjoint(loaded)


def found(fits, package=None):
    chosen = [module for module in modules().values() if package in (None, module.package)]
    return [f"{module.name}:{node.lineno}" for module in chosen for node in module.nodes if fits(node)]


def is_truth_value(node):
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.Not)
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") in ("bool", "isinstance", "any", "all")
    name = getattr(node, "id", "") or getattr(node, "attr", "")
    return isinstance(node, ast.Compare) or name.lstrip("_").startswith(("is_", "has_"))


def is_sum_with_a_truth_value(node):
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Add | ast.Sub)
    return is_sum and (is_truth_value(node.left) or is_truth_value(node.right))


def is_chain_of_conditionals(node):
    return isinstance(node, ast.IfExp) and any(isinstance(part, ast.IfExp) for part in (node.body, node.orelse))


def is_chain_of_equalities(node):
    return (
        isinstance(node, ast.Compare)
        and len(node.ops) > 1
        and any(isinstance(op, ast.Eq | ast.NotEq) for op in node.ops)
    )


def is_bare_sentinel(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "object"


def is_reading_a_message(node):
    is_search = isinstance(node, ast.Attribute) and node.attr in (
        "split",
        "partition",
        "startswith",
        "endswith",
        "find",
    )
    return is_search and getattr(node.value, "attr", "") in ("message", "gap", "headline", "prompt")


@pytest.mark.parametrize(
    ("is_puzzle", "example"),
    [
        (is_sum_with_a_truth_value, "'s' * (count > 1)"),
        (is_chain_of_conditionals, "a if b else c if d else e"),
        (is_chain_of_equalities, "a == b != c"),
        (is_bare_sentinel, "object()"),
        (is_reading_a_message, "error.message.split"),
    ],
)
def test_the_code_holds_no_puzzles(is_puzzle, example):
    assert is_puzzle(ast.parse(example, mode="eval").body)
    assert found(is_puzzle) == []


def test_any_stands_only_at_the_edges():
    users = {module.name for module in modules().values() if any(each.name == "typing.Any" for each in module.imports)}
    assert users <= {f"companion.{name}" for name in AT_THE_EDGES}


def test_the_only_private_method_of_textual_that_is_overridden_has_no_public_way():
    from textual.app import App
    from textual.screen import Screen
    from textual.widgets import DataTable, Input, OptionList

    private = {
        name for kind in (App, Screen, DataTable, Input, OptionList) for name in dir(kind) if name.startswith("_")
    }
    classes = [
        node
        for module in modules().values()
        if module.package == "app"
        for node in module.nodes
        if isinstance(node, ast.ClassDef)
    ]
    methods = {getattr(member, "name", "") for each in classes for member in each.body}
    assert (methods & private) - {"__init__"} == {"_fatal_error"}
