import pytest
import tomli_w

from companion.fest.scoring import CATEGORIES
from tests.support import EXAMPLES

BOB = {"name": "Bob", **dict.fromkeys(CATEGORIES, 0), "venue": 20}


@pytest.fixture
def real_box(tmp_path):
    """The sample box's file, as if its numbers were printed ones."""
    path = tmp_path / "box.toml"
    path.write_text(
        (EXAMPLES / "fest-box.toml").read_text(encoding="utf-8").replace("invented = true", ""), encoding="utf-8"
    )
    return path


@pytest.fixture
def score(cli, tmp_path, real_box):
    """Scores Ann against Bob's 20 VP. A key of hers that is None is left out."""

    def scored(ann, **top):
        column = {key: value for key, value in {**BOB, "name": "Ann", "venue": 1, **ann}.items() if value is not None}
        sheet = {"game": "fest", "genres": {"punk": 2}, "players": [column, BOB], **top}
        (tmp_path / "sheet.toml").write_text(tomli_w.dumps(sheet), encoding="utf-8")
        return cli("fest", "score", tmp_path / "sheet.toml", "--box", real_box, "--json")

    return scored
