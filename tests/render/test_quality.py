import itertools

import numpy as np
import pytest

from game.content.problems import UserError
from game.render.gl.limits import read_limits
from game.render.gl.objects import Framebuffer, gl
from game.render.gl.timer import FrameTime, GpuTimer
from game.render.quality import PresetChooser
from tests.render.studio import plain

FULL_HD, QUAD_HD, FOUR_K, EIGHT_K = (1920, 1080), (2560, 1440), (3840, 2160), (7680, 4320)
VSYNC = 1 / 60


@pytest.fixture
def chooser(fake_gpu):
    return PresetChooser(read_limits())


def after(chooser, frames, seconds=10, size=FULL_HD):
    """The presets that auto goes through. `frames` gives each preset's frames, as (GPU seconds, interval)."""
    names, cycles = [], {name: itertools.cycle(each) for name, each in frames.items()}
    while True:
        names.append(name := chooser.choose("auto", size))
        if seconds <= 0 or name == "software":
            return list(dict.fromkeys(names))
        frame = FrameTime(*next(cycles[name]))
        chooser.note_frame(name, size, frame)
        seconds -= frame.interval


@pytest.mark.parametrize(
    ("name", "limits", "size", "auto", "at_most_high"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", {}, FULL_HD, "software", "high"),
        ("Apple Software Renderer", {}, FULL_HD, "software", "high"),
        ("NVIDIA GeForce RTX 3060", {}, QUAD_HD, "high", "high"),
        ("Intel(R) UHD Graphics 620", {}, FOUR_K, "medium", "high"),
        ("Intel(R) UHD Graphics 620", {}, EIGHT_K, "software", "high"),
        ("Apple M2", {gl.GL_MAX_SAMPLES: 4}, (3024, 1964), "high", "high"),
        ("Old", {gl.GL_MAX_TEXTURE_SIZE: 2048}, FULL_HD, "medium", "medium"),
        ("Old", {gl.GL_MAX_RENDERBUFFER_SIZE: 2048}, QUAD_HD, "software", "software"),
    ],
)
def test_the_first_choice_follows_the_limits_and_the_size(fake_gpu, name, limits, size, auto, at_most_high):
    fake_gpu.name = name
    fake_gpu.limits |= limits
    chooser = PresetChooser(read_limits())
    assert (chooser.choose("auto", size), chooser.choose("high", size)) == (auto, at_most_high)


@pytest.mark.parametrize(
    "frames",
    [
        pytest.param([(0.004, VSYNC)], id="vsync"),
        pytest.param([(0.004, 1 / 30)], id="vsync at 30 Hz"),
        pytest.param([(0.004, 0.2)], id="slow ticks"),
        pytest.param([(2.0, 2.0)] + [(0.3, 0.3)] * 5 + [(0.004, VSYNC)] * 100, id="loading"),
        pytest.param([(0.022, 0.1)], id="unfocused, with the GPU's clock lowered"),
    ],
)
def test_auto_is_not_fooled_by(chooser, frames):
    assert after(chooser, {"high": frames}) == ["high"]


def test_auto_steps_down_until_frames_are_quick(chooser):
    frames = {"high": [(0.018, 2 * VSYNC)], "medium": [(0.009, VSYNC)]}
    assert after(chooser, frames, seconds=2) == ["high", "medium"]
    assert after(chooser, frames) == ["medium"]
    assert after(chooser, {"medium": [(0.2, 0.21)]}, seconds=4) == ["medium", "software"]
    assert chooser.choose("high", FULL_HD) == "high"
    assert chooser.choose("auto", (1900, 1060)) == "software"
    assert chooser.choose("auto", (1280, 720)) == "high"


@pytest.mark.parametrize(("quality", "expected"), [("auto", "medium"), ("high", "high")])
def test_the_renderer_steps_down_by_the_gpus_timer_only_on_auto(fake_gpu, studio, quality, expected):
    stage, fake_gpu.gpu_seconds = studio(plain(8), (16, 16), quality), 0.15
    stage.draw()
    assert (stage.renderer.preset_name, fake_gpu.samples) == ("high", 8)
    for _ in range(11):
        fake_gpu.now += 0.2
        stage.draw()
    assert stage.renderer.preset_name == expected


def test_the_timer_reads_the_real_drivers_queries(graphics):
    timer = GpuTimer()
    for _ in range(2):
        with timer.timing():
            Framebuffer((64, 64)).release()
    gl.glFinish()
    assert len(timer.collect()) == 2
    assert not timer.collect()


@pytest.mark.parametrize("quality", ["auto", "high"])
@pytest.mark.parametrize(
    ("fault", "when", "expected"),
    [
        ("out_of_memory", lambda samples, side: samples == 8, "medium"),
        ("out_of_memory", lambda samples, side: side == 4096, "medium"),
        ("out_of_memory", lambda samples, side: side >= 2048, "software"),
        ("incomplete", lambda samples: samples == 8, "medium"),
        ("incomplete", lambda samples: samples > 0, "software"),
    ],
)
def test_a_refused_framebuffer_gives_the_next_presets_picture(
    fake_gpu, studio, quality, fault, when, expected
):
    setattr(fake_gpu, fault, when)
    stage = studio(plain(8), (48, 32), quality)
    picture = stage.draw()
    assert stage.renderer.preset_name == expected
    assert np.array_equal(picture, studio(plain(8), (48, 32), expected).draw())


def test_a_framebuffer_past_the_drivers_limit_gets_a_clear_error(graphics):
    side = read_limits().renderbuffer_side + 1
    with pytest.raises(UserError, match=f"can't draw a picture of {side} x 1 pixels"):
        Framebuffer((side, 1))


@pytest.mark.parametrize("window_format", [gl.GL_RGB8, gl.GL_RGB10_A2])
def test_antialiasing_reaches_a_window_of_another_format(fake_gpu, studio, window_format):
    stage = studio(plain(8), (48, 32), "medium")
    expected = stage.draw()
    stage.target.release()
    stage.target = Framebuffer((48, 32), (window_format,))
    assert np.abs(stage.draw().astype(int) - expected).max() <= 1
