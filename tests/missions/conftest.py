import pytest

from tests.missions.scripts import GROUND


@pytest.fixture
def mission(playtest, tmp_path):
    def start(*parts, top="", **options):
        (tmp_path / "level.toml").write_text(f"format = 1\n{top}\n{GROUND}{''.join(parts)}", encoding="utf-8")
        return playtest(tmp_path / "level.toml", **options)

    return start
