"""Sorts a page's commands into the groups of a phone's Menu."""

from typing import NamedTuple

from companion.conversation.page import Page
from companion.conversation.phone import Phone

_ON_TOP = {"scores": "", "plan": "", "log": "The moves", "sums": "", "share": "", "home": "Home"}
_GROUPS = {
    ("correct", "Correct something"): {
        "redo": "Redo",
        "amend": "Change my last turn",
        "match": "Correct a figure",
        "under_way": "Correct the faders",
    },
    ("pause", "Time left, and pausing"): {"forecast": "", "clock": "", "pack_away": "", "put_back": ""},
    ("learn", "Learn the game"): {"lesson": "", "table_setup": ""},
    ("game", "Players and box"): {"details": "", "box": "The box's numbers", "seat": ""},
}
"""Each group's commands, in order, with their labels for phones. A label of "" keeps the usual one."""


class MenuItem(NamedTuple):
    id: str
    label: str
    seat: int | None = None
    """The seat of the player whom the command is about, if it is about one."""


class MenuGroup(NamedTuple):
    id: str
    title: str
    items: tuple[MenuItem, ...]


class Menu(NamedTuple):
    on_top: tuple[MenuItem, ...]
    groups: tuple[MenuGroup, ...] = ()
    """The other commands, in groups that are closed until they are tapped."""


def menu_of(page: Page, phone: Phone) -> Menu:
    """Return the Menu for `page`. A group with no command is left out."""
    labels = {command.id: command.label for command in page.commands}
    if phone.place_name == "home":
        del labels["home"]

    def items(wanted: dict[str, str]) -> tuple[MenuItem, ...]:
        return tuple(MenuItem(each, label or labels[each]) for each, label in wanted.items() if each in labels)

    if phone.only_watches:
        return Menu(items({"seat": ""}))
    groups = [MenuGroup(*heading, items(wanted)) for heading, wanted in _GROUPS.items()]
    players = [MenuItem(f"for {seat}", name, seat) for seat, name in enumerate(page.players) if name != phone.holder]
    groups.append(MenuGroup("acting", "Enter for another player", tuple(each for each in players if each.id in labels)))
    return Menu(items(_ON_TOP), tuple(group for group in groups if group.items))
