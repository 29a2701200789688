"""Find the squared paper in a photo, and undo the perspective.

The spectrum of a patch gives the two directions of the grid. From there the fit grows outwards:
straighten what is known, measure how far the lines lie from where they should, and fit again.
"""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]

CELL = 16
"""Pixels to a cell in a straightened picture."""
_FIT_CELL = 8
_PATCH = 384
_REACH = 70
"""Cells from the first patch, beyond which the paper is not followed."""
_PATCHES = ((0.5, 0.5), (0.35, 0.35), (0.65, 0.65), (0.35, 0.65), (0.65, 0.35))


@dataclass(frozen=True)
class Grid:
    """For each pixel of the straight sheet, its place in the photo. Lines lie between pixels."""

    places: Image
    found: Image
    """Where the squares were seen."""

    def straighten(self, picture: Image) -> Image:
        return cv2.remap(picture, self.places[..., 0], self.places[..., 1], cv2.INTER_LINEAR)


def find_grid(darkness: Image) -> Grid | None:
    # Clipping keeps the pen from outweighing the pale lines.
    lines = np.minimum(darkness, np.percentile(darkness[::4, ::4], 90)).astype(np.float32)
    for x, y in _PATCHES:
        guess = _first_guess(lines, int(x * lines.shape[1]), int(y * lines.shape[0]))
        fitted = None if guess is None else _grown(lines, guess)
        if fitted is not None and (grid := _sheet(lines, fitted)) is not None:
            return grid
    return None


def _first_guess(lines: Image, x: int, y: int) -> Image | None:
    """A map from cells to pixels that holds near one place."""
    side = min(_PATCH, *lines.shape)
    patch = cv2.getRectSubPix(lines, (side, side), (x, y))
    window = np.outer(*[np.hanning(side)] * 2)
    power = np.abs(np.fft.fftshift(np.fft.fft2((patch - patch.mean()) * window, (1024, 1024))))
    power = cv2.GaussianBlur(power, (0, 0), 1.5)
    fy, fx = (np.indices(power.shape) - 512) / 1024
    frequency = np.hypot(fx, fy)
    power[(frequency < 3.5 / side) | (frequency > 1 / 5)] = 0

    def peak(allowed: Image) -> Image:
        row, column = np.unravel_index(np.where(allowed, power, 0).argmax(), power.shape)
        # Thin lines have strong overtones, so the highest peak may be a multiple of the true one.
        for divisor in 4, 3, 2:
            lower = round(512 + (row - 512) / divisor), round(512 + (column - 512) / divisor)
            if power[lower] > 0.45 * power[row, column]:
                return np.array([fx[row, column] / divisor, fy[row, column] / divisor])
        return np.array([fx[row, column], fy[row, column]])

    first = peak(frequency > 0)
    pitch = float(np.hypot(*first))
    across = np.abs(fx * first[0] + fy * first[1]) < 0.45 * frequency * pitch
    waves = np.array([first, peak(across & (frequency > 0.62 * pitch) & (frequency < 1.6 * pitch))])
    # Keep the paper the way up that the photo has it, and never mirror it.
    waves = waves[np.argsort(-np.abs(waves[:, 0]) / np.maximum(np.hypot(*waves.T), 1e-9))]
    waves *= np.where(np.diag(waves) < 0, -1, 1)[:, None]
    if power.max() == 0 or np.linalg.det(waves) < 0.4 * pitch**2:
        return None
    return np.vstack([np.column_stack([np.linalg.inv(waves), (x, y)]), (0, 0, 1)])


def _phases(lines: Image, to_photo: Image, radius: int) -> tuple[Image, Image, Image]:
    """For each cell within a radius: where it is, how far off its lines lie, and how clearly."""
    side = 2 * radius
    frame = np.array(
        [[1, 0, 0.5 - radius * _FIT_CELL], [0, 1, 0.5 - radius * _FIT_CELL], [0, 0, _FIT_CELL]]
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpPerspective(lines, to_photo @ frame, (side * _FIT_CELL,) * 2, flags=flags)
    flat = flat - cv2.blur(flat, (_FIT_CELL + 1,) * 2)
    wave = np.exp(2j * np.pi * (np.arange(_FIT_CELL) + 0.5) / _FIT_CELL)
    squares = flat.reshape(side, _FIT_CELL, side, _FIT_CELL)
    echoes = squares.mean(axis=1) @ wave, squares.mean(axis=3).transpose(0, 2, 1) @ wave
    echo = np.stack(
        [_blur(each.real, 1.2) + 1j * _blur(each.imag, 1.2) for each in echoes], axis=-1
    )
    cells = np.indices((side, side))[::-1].transpose(1, 2, 0) - radius + 0.5
    return cells, np.angle(echo) / (2 * np.pi), np.abs(echo).min(axis=-1)


def _blur(values: Image, sigma: float) -> Image:
    return cv2.GaussianBlur(np.ascontiguousarray(values), (0, 0), sigma)


def _clear(strength: Image) -> Image:
    middle = len(strength) // 2
    return np.asarray(
        strength > 0.3 * np.median(strength[middle - 3 : middle + 3, middle - 3 : middle + 3])
    )


def _mapped(cells: Image, to_photo: Image) -> Image:
    return cv2.perspectiveTransform(cells.reshape(-1, 1, 2).astype(np.float64), to_photo).reshape(
        cells.shape
    )


def _grown(lines: Image, to_photo: Image) -> Image | None:
    lines = _blur(lines, max(float(np.hypot(*to_photo[:2, 0])) / _FIT_CELL / 2, 0.5))
    _, offset, _ = _phases(lines, to_photo, 4)
    to_photo = to_photo @ np.array([[1, 0, offset[4, 4, 0]], [0, 1, offset[4, 4, 1]], [0, 0, 1]])
    for radius in 4, 5, 7, 10, 14, 20, 28, 40, 55:
        cells, offset, strength = _phases(lines, to_photo, radius + 2)
        good = (
            _clear(strength)
            & (np.abs(offset).max(axis=-1) < 0.3)
            & (np.abs(cells).max(axis=-1) < radius)
        )
        if good.sum() < 30:
            return None
        to_photo, _ = cv2.findHomography(cells[good], _mapped((cells + offset)[good], to_photo))
        if to_photo is None:
            return None
    return to_photo


def _sheet(lines: Image, to_photo: Image) -> Grid | None:
    """Crop to the paper, and follow what a flat fit misses: a curled page, a wide lens."""
    cells, offset, strength = _phases(_blur(lines, 1), to_photo, _REACH)
    steady = np.abs(offset - _blur(offset, 1.5)).max(axis=-1) < 0.1
    good = _clear(strength) & steady & (np.abs(offset).max(axis=-1) < 0.35)
    solid = cv2.morphologyEx(good.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    if count < 2 or stats[1:, cv2.CC_STAT_AREA].max() < 200:
        return None
    label = 1 + int(stats[1:, cv2.CC_STAT_AREA].argmax())
    left, top, width, height = stats[label, :4].tolist()
    crop = slice(max(top - 1, 0), top + height + 1), slice(max(left - 1, 0), left + width + 1)
    weight = (good & (labels == label)) * strength
    shift = (
        _blur(offset * weight[..., None], 2.5) / np.maximum(_blur(weight, 2.5), 1e-12)[..., None]
    )
    shift = np.asarray(cv2.resize(shift[crop], None, fx=CELL, fy=CELL), dtype=np.float64)
    pixels = (
        (np.indices(shift.shape[:2])[::-1].transpose(1, 2, 0) + 0.5) / CELL
        + cells[crop][0, 0]
        - 0.5
    )
    found = cv2.resize(
        (labels == label)[crop].astype(np.uint8),
        shift.shape[1::-1],
        interpolation=cv2.INTER_NEAREST,
    )
    return Grid(_mapped(pixels + shift, to_photo).astype(np.float32), found > 0)
