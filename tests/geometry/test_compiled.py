import subprocess
import sys

OUTER = """
from game.compiled import kernel
from inner import FACTOR, offset

@kernel
def answer():
    return FACTOR * 10 + offset()
"""
INNER = "from game.compiled import kernel\nFACTOR = {}\n@kernel\ndef offset():\n    return {}\n"


def test_a_cached_kernel_follows_what_it_imports(tmp_path):
    (tmp_path / "outer.py").write_text(OUTER)
    answers = []
    for factor, offset in [(1, 2), (1, 2), (3, 4)]:
        (tmp_path / "inner.py").write_text(INNER.format(factor, offset))
        code = "from outer import answer; print(answer(), len(answer.stats.cache_hits))"
        answers.append(
            subprocess.check_output([sys.executable, "-Bc", code], cwd=tmp_path, text=True).split()
        )
    assert answers == [["12", "0"], ["12", "1"], ["34", "0"]]
