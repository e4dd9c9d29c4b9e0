"""The list of commands, and what each kind of command line has to load."""

import os
import runpy
import subprocess
import sys

import pytest
from typer.main import get_group

from companion.cli.commands import COMMANDS, load_command
from tests.support import ROOT

NAMES = [name for names in COMMANDS.values() for name in names]


def modules_loaded_by(line):
    script = "import sys; from companion.cli.main import run; run(sys.argv[1:]); print('\\n', *sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, *line.split()], cwd=ROOT, capture_output=True, check=True)
    return set(done.stdout.decode().splitlines()[-1].split())


def test_the_list_names_every_command_of_a_module_or_else_the_module_as_a_group():
    for module, names in COMMANDS.items():
        first, *_ = names
        in_module = set(get_group(module()).commands)
        assert in_module == set(getattr(load_command(first), "commands", names))


def test_the_help_lists_every_command_and_each_has_its_own(cli):
    listed = cli("--help").out.split()
    for name in NAMES:
        assert name in listed
        assert f"companion {name} [OPTIONS]" in cli(name, "-h").out


@pytest.mark.parametrize(("typed", "meant"), [("shw", "show"), ("hair wn", "win")])
def test_a_mistyped_command_gets_a_guess(cli, typed, meant):
    done = cli(*typed.split())
    assert (done.status, f"'{meant}'" in done.err) == (2, True)


@pytest.mark.parametrize(("typed", "offered"), [("hi", "history"), ("box ed", "edit"), ("log --no", "--notation")])
def test_tab_completes_commands_and_options(typed, offered):
    words = {"COMP_WORDS": f"companion {typed}", "COMP_CWORD": str(len(typed.split()))}
    environment = {**os.environ, **words, "_COMPANION_COMPLETE": "complete_bash"}
    done = subprocess.run([sys.executable, "-m", "companion"], cwd=ROOT, env=environment, capture_output=True)
    assert done.stdout.decode().split() == [offered]


def test_the_command_reference_is_current():
    wanted = runpy.run_path(str(ROOT / "docs" / "make_commands.py"))["page"]()
    assert (ROOT / "docs" / "commands.md").read_text(encoding="utf-8") == wanted, "Run: python docs/make_commands.py"


def test_the_help_loads_no_command():
    assert {"companion.store", "companion.conversation"}.isdisjoint(modules_loaded_by("--help"))
