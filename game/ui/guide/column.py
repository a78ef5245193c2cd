"""A column of blocks of any heights, which scrolls a block at a time."""

from collections.abc import Sequence
from itertools import accumulate

from game.ui.menus.inputs import ScrollBar, ScrollList
from game.ui.widgets.base import Widget
from game.ui.widgets.layout import HBox, VBox

GAP, BAR = 5, 12


class BlockColumn(ScrollList):
    def __init__(self, name: str, width: float) -> None:
        super().__init__(name, rows=1, row_height=0)
        self.width = width
        """That of its blocks."""

    def of(self, blocks: Sequence[Widget], height: float, scale: float) -> Widget:
        heights = [block.measure(scale)[1] / scale + GAP for block in blocks]

        def fitting(heights: Sequence[float]) -> int:
            return max(sum(total <= height + GAP for total in accumulate(heights)), 1)

        self.count, self.rows = len(blocks), fitting(heights[::-1])
        self.scroll(0)
        shown = blocks[self.first :][: fitting(heights[self.first :])]
        bar = [ScrollBar(self, name=f"{self.name}_bar", width=BAR)] if self.count > self.rows else []
        parts = [VBox(shown, gap=GAP, width=self.width), *bar]
        return HBox(parts, gap=2, name=self.name, width=self.width + BAR + 2, height=height)
