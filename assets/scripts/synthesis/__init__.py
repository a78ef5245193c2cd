"""Synthesis for the stock sounds and music.

`signals.py` is the base. `noises.py`, `tones.py` and `machinery.py` are the parts of effects, and each module
with an `EFFECTS` table puts them together. `notation.py` and `instruments.py` are for the music.
"""
