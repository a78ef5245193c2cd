"""Who may play a seat, and how. It imports nothing slow, since `--help` lists them."""

from typing import Literal

Control = Literal["human", "easy", "normal", "hard", "brutal", "none"]
StyleName = Literal["balanced", "rush", "raid", "turtle", "boom"]
