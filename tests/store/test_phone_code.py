import base64
import os
import sys
import time

import pytest

from companion.store.phone_code import new_code, saved_or_new_code

has_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes.")


@pytest.fixture
def path(home):
    return home.root / "phone-code"


def test_a_code_has_128_bits_and_is_kept_until_it_is_renewed(home):
    first = saved_or_new_code(home).text
    assert len(base64.urlsafe_b64decode(f"{first}==")) == 16
    assert saved_or_new_code(home).text == first
    second = new_code(home).text
    assert second != first and saved_or_new_code(home).text == second


@has_modes
def test_only_the_user_can_read_it_whatever_the_umask(home, path):
    before = os.umask(0)
    try:
        new_code(home)
    finally:
        os.umask(before)
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("hours", "is_kept"), [(15, True), (17, False), (25, False), (-0.5, True), (-2, False)])
def test_an_evening_begins_with_a_code_that_outlasts_it(home, path, hours, is_kept):
    old = new_code(home).text
    os.utime(path, (time.time() - hours * 3600,) * 2)
    code = saved_or_new_code(home)
    assert (code.text == old) == is_kept
    assert code.made_at <= time.time() and not code.has_expired


@pytest.mark.parametrize("raw", [b"", b"short", b"\xff" * 22, b"a/" * 11, b"a" * 23])
def test_a_damaged_code_is_replaced(home, path, raw):
    new_code(home)
    path.write_bytes(raw)
    code = saved_or_new_code(home)
    assert (len(code.text), path.read_text()) == (22, code.text) and code.text.encode() != raw


@has_modes
def test_a_code_that_others_could_read_is_replaced(home, path):
    old = new_code(home).text
    path.chmod(0o644)
    assert saved_or_new_code(home).text != old
    assert path.stat().st_mode & 0o777 == 0o600


@has_modes
def test_another_users_code_is_replaced(home, path, monkeypatch):
    old = new_code(home).text
    monkeypatch.setattr(os, "geteuid", lambda: path.stat().st_uid + 1)
    assert saved_or_new_code(home).text != old


@has_modes
def test_a_link_is_neither_read_nor_written_through(home, path, tmp_path):
    old, elsewhere = new_code(home).text, tmp_path / "elsewhere"
    path.rename(elsewhere)
    path.symlink_to(elsewhere)
    assert saved_or_new_code(home).text != old
    assert not path.is_symlink() and elsewhere.read_text() == old


def test_a_code_that_cannot_be_saved_still_serves(home, path):
    path.mkdir(parents=True)
    code = saved_or_new_code(home)
    assert (len(code.text), code.is_kept) == (22, False)


def test_a_void_code_does_not_come_back_from_a_read_only_folder(home, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    void = new_code(home).text
    monkeypatch.setattr("pathlib.Path.unlink", refuse)
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    assert not new_code(home).is_kept
    assert saved_or_new_code(home).text != void
