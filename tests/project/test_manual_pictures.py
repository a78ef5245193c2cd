import re
import runpy

from game.content.files.sources import DATA_ROOT


def test_the_script_takes_exactly_the_pictures_that_the_docs_show(graphics, monkeypatch):
    monkeypatch.syspath_prepend(DATA_ROOT / "assets/scripts")
    script = runpy.run_path(str(DATA_ROOT / "assets/scripts/make_pictures.py"))
    taken = {f"{name}.jpg" for name in script["PICTURES"]} | {f"{name}.webp" for name in script["FILMS"]}
    text = "".join(
        page.read_text("utf-8") for page in (DATA_ROOT / "README.md", *DATA_ROOT.glob("docs/*.md"))
    )
    assert taken == set(re.findall(r"images/(.+?)\)", text))
    assert taken == {file.name for file in DATA_ROOT.glob("docs/images/[!.]*")}
