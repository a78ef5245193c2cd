"""Oscillators, envelopes, filters and reverb. A signal is an array, with two columns if in stereo."""

import numpy as np

RATE = 44_100
TABLE_SIZE = 4096
HIGHEST_HERTZ = 14_000
LOUDEST_SECONDS = 0.15
_random = np.random.default_rng(0)


def seed(name):
    """Start the random numbers afresh, so that a sound doesn't depend on which were made before it."""
    _random.bit_generator.state = np.random.default_rng(list(name.encode())).bit_generator.state


def between(low, high, count=None):
    return _random.uniform(low, high, count)


def varied(value, share=0.1):
    return value * between(1 - share, 1 + share)


def frames(seconds):
    return round(seconds * RATE)


def times(seconds):
    return np.arange(frames(seconds)) / RATE


def hertz_of(pitch):
    """Of a MIDI note number."""
    return 440 * 2 ** ((pitch - 69) / 12)


def gain_of(decibels):
    return 10 ** (decibels / 20)


def curve(seconds, *values):
    """Passes through evenly spaced values."""
    return np.interp(np.linspace(0, 1, frames(seconds)), np.linspace(0, 1, len(values)), values)


def drift(seconds, per_second):
    """Wanders smoothly between -1 and 1."""
    points = between(-1, 1, int(seconds * per_second) + 2)
    place = times(seconds) * per_second
    index = place.astype(int)
    return points[index] + (points[index + 1] - points[index]) * (1 - np.cos(np.pi * (place - index))) / 2


def scaled(signal, gains):
    return (signal.T * gains).T


def eased(signal, attack, release):
    """Fades in and out, from and to exact silence."""
    clock = np.arange(len(signal)) / RATE
    ramps = np.minimum(clock / attack, 1), np.minimum(clock[::-1] / release, 1)
    return scaled(signal, (np.sin(np.pi / 2 * ramps[0]) * np.sin(np.pi / 2 * ramps[1])) ** 2)


def struck(signal, attack=0.001):
    """A quick attack, and an exponential decay over the signal's length."""
    return eased(scaled(signal, np.geomspace(1, 0.008, len(signal))), attack, len(signal) / RATE / 4)


def oscillator(hertz, harmonics=(1,)):
    """Follows a pitch for each sample. Harmonics that would alias are left out."""
    levels = np.asarray(harmonics)[: max(int(HIGHEST_HERTZ / hertz.max()), 1)]
    # Fixed, scattered phases keep a bright wave from being one sharp spike.
    spectrum = levels * np.exp(0.7j * np.arange(len(levels)) ** 2) * -1j
    table = np.fft.irfft(np.r_[0, spectrum], TABLE_SIZE) * TABLE_SIZE / 2
    place = np.cumsum(hertz) * (TABLE_SIZE / RATE) % TABLE_SIZE
    return np.interp(place, np.arange(TABLE_SIZE + 1), np.r_[table, table[0]])


def glide(seconds, *hertz, harmonics=(1,)):
    return oscillator(np.exp(curve(seconds, *np.log(hertz))), harmonics)


def resonator(seconds, modes):
    """A struck body. Each mode is its pitch, its level, and the seconds in which it falls by 1/e."""
    signal = np.zeros(frames(seconds))
    for hertz, level, decay in modes:
        if hertz < HIGHEST_HERTZ:
            clock = times(min(seconds, 9 * decay))
            signal[: len(clock)] += level * np.exp(-clock / decay) * np.sin(2 * np.pi * hertz * clock)
    return eased(signal, 0.001, seconds / 4)


def band(signal, low, high, order=2):
    """Keeps what lies between two pitches, falling by 6 dB an octave for each `order` outside them."""
    size = 1 << (len(signal) + 2048).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE) + 1e-6
    gains = ((1 + (low / hertz) ** (2 * order)) * (1 + (hertz / high) ** (2 * order))) ** -0.5
    return np.fft.irfft(scaled(np.fft.rfft(signal, size, axis=0), gains), size, axis=0)[: len(signal)]


def noise(seconds, low, high, order=2):
    """With the power of a sine of height 1."""
    signal = band(_random.normal(size=frames(seconds)), low, high, order)
    return signal / signal.std() / np.sqrt(2)


def mix(*layers):
    """Each layer is a signal, or a start time and a signal."""
    placed = [(frames(each[0]), each[1]) if isinstance(each, tuple) else (0, each) for each in layers]
    total = np.zeros((max(start + len(signal) for start, signal in placed), *placed[0][1].shape[1:]))
    for start, signal in placed:
        total[start : start + len(signal)] += signal
    return total


def panned(signal, pan):
    """In stereo, from -1 on the left to 1."""
    angle = (np.clip(pan, -1, 1) + 1) * np.pi / 4
    return signal.reshape(len(signal), -1) * (np.array([np.cos(angle), np.sin(angle)]) * np.sqrt(2))


def reverb(signal, seconds, delay=0.02):
    """Only the reflections, at about the signal's power. Treble dies first, and each channel has its own."""
    if signal.ndim == 2:
        crossed = signal @ np.array([[0.75, 0.25], [0.25, 0.75]])
        return np.column_stack([reverb(channel, seconds, delay) for channel in crossed.T])
    clock = times(seconds)
    bands = [(120, 600, 1, 0.7), (600, 2200, 0.85, 1), (2200, 5000, 0.55, 0.7), (5000, 9000, 0.3, 0.4)]
    response = sum(
        level * noise(seconds, low, high) * 0.001 ** (clock / (share * seconds))
        for low, high, share, level in bands
    )
    response = mix((delay, eased(response, 0.015, 0.1 * seconds)))
    size = 1 << (2 * len(response)).bit_length()
    spectrum, step = np.fft.rfft(response, size), size - len(response)
    spectrum /= np.sqrt(np.mean(np.abs(spectrum[size * 200 // RATE : size * 2000 // RATE]) ** 2))
    wet = np.zeros(len(signal) + size)
    for start in range(0, len(signal), step):
        wet[start : start + size] += np.fft.irfft(np.fft.rfft(signal[start : start + step], size) * spectrum)
    return wet[: len(signal) + len(response)]


def in_space(signal, seconds, wet, delay=0.02):
    return mix(signal, wet * reverb(signal, seconds, delay))


def loudest_power(signal):
    """The RMS level of its loudest stretch."""
    width = frames(LOUDEST_SECONDS)
    energy = np.cumsum(np.pad((signal.reshape(len(signal), -1) ** 2).mean(axis=1), width))
    return np.sqrt((energy[width:] - energy[:-width]).max() / width)
