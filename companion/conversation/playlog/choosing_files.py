"""Asks where a file is, or where to put one: among the usual folders, or by a path that is typed or dragged in."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from companion.conversation.task import Task, ask
from companion.core.errors import Unreadable
from companion.forms.steps import Option, Step, Takes, put
from companion.store import files, paths
from companion.store.backup import free_path
from companion.store.paths import usual_folders


def _pick_or_type(
    prompt: str, options: Sequence[Option[Path]], read: Callable[[str], Path], hint: str, detail: str
) -> Task[Path]:
    by_label: Mapping[str, Path] = {option.label: option.value for option in reversed(options)}

    def label_or_path(typed: str) -> Path:
        return by_label.get(typed) or read(typed)

    step = Step(prompt, options, label_or_path, hint, [detail], default=0 if options else -1, takes=Takes.TEXT)
    return ask(partial(put, step))


def where_to_save(prompt: str, name: str) -> Task[Path]:
    """A path that is free, in a folder that exists."""

    def read(typed: str) -> Path:
        folder = paths.typed_path(typed)
        with files.writing(folder):
            path = free_path(folder.absolute() / name) if folder.is_dir() else paths.place_for(typed, name)
        if not path.parent.is_dir():
            raise Unreadable(f"There is no folder {files.named(path.parent)}.")
        return path if path.suffix else free_path(path.with_suffix(Path(name).suffix))

    options = [Option(_called(folder), free_path(folder / name)) for folder in usual_folders()]
    detail = "Pick with the arrows and Enter, or drag another folder into this window."
    return _pick_or_type(prompt, options, read, "or type a folder, then Enter", detail)


def which_file(prompt: str, found: Sequence[Path]) -> Task[Path]:
    def read(typed: str) -> Path:
        if not typed.strip():
            raise Unreadable("Drag the file into this window, or type where it is.")
        path = paths.typed_path(typed)
        try:
            path.stat()
        except OSError:
            raise Unreadable(f"There is no file {files.named(path)}.") from None
        return path

    options = [Option(path.name, path, f"in {_called(path.parent)}") for path in found]
    detail = "Pick with the arrows and Enter, or drag another file into this window."
    if not found:
        detail = "None is in Documents, Desktop or Downloads. Drag the file into this window."
    return _pick_or_type(prompt, options, read, "or type where it is, then Enter", detail)


def _called(folder: Path) -> str:
    return "Home folder" if folder == paths.typed_path("~") else folder.name
