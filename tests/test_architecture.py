"""Imports point one way: `cli` and `app` → `store` → `fest` and `hair` → `core`."""

import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

FRONT = {"textual", "typer", "click"}
INPUT_OUTPUT = {"os", "sys", "io", "pathlib", "shutil", "subprocess", "socket", "tempfile", "tomllib", "tomli_w"}
OUTSIDE = (
    FRONT | INPUT_OUTPUT | {"rich", "filelock", "platformdirs", "companion.store", "companion.cli", "companion.app"}
)
NEVER = {
    "core": OUTSIDE | {"companion.fest", "companion.hair"},
    "fest": OUTSIDE | {"companion.hair"},
    "hair": OUTSIDE | {"companion.fest"},
    "store": FRONT | {"companion.cli", "companion.app"},
    "guide": OUTSIDE | {"companion.fest", "companion.hair"},
    "keepsakes": FRONT | {"companion.cli", "companion.app"},
    "conversation": FRONT | {"rich", "companion.cli", "companion.app"},
    "cli": {"textual"},
    "app": {"typer", "click", "companion.cli"},
}


def imports(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else ()
            yield from (".".join(filter(None, [*start, node.module, alias.name])) for alias in node.names)


def test_every_package_has_its_place():
    assert {path.parent.name for path in ROOT.glob("companion/*/__init__.py")} == set(NEVER)


@pytest.mark.parametrize("package", NEVER)
def test_a_package_imports_only_what_lies_below_it(package):
    wrong = [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in (ROOT / "companion" / package).rglob("*.py")
        for name in imports(path)
        if any(f"{name}.".startswith(f"{banned}.") for banned in NEVER[package])
    ]
    assert wrong == []


def test_a_one_off_sum_loads_neither_the_app_nor_the_store():
    script = (
        "import sys; from companion.cli.main import run;"
        "run(['fest', 'collect', '--attendance', '5', '--ticket', '3']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split()
    assert b"companion.fest.sums" in loaded
    assert {b"textual", b"companion.app", b"companion.store"}.isdisjoint(loaded)
