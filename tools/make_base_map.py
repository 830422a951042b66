#!/usr/bin/env python3
"""Writes resources/maps/natural_earth.bin: land and borders at three levels of detail.

Its argument is the folder of Natural Earth's shapefiles (public domain), such as /usr/share/magics of Debian's
libmagics++-data. ui/plots/maps/natural_earth.cpp reads the result.

The file is big-endian, and packed as by Qt's qCompress. Each level, the coarsest first, has its steps in a degree
(int32), then its land's rings, then its borders. Each of those two is a count (int32) of shapes. A shape is its first
longitude and latitude in steps and a count of moves (int32 each), then each move east and north (int8 each).
"""

import math
import struct
import sys
import zlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

Point = tuple[float, float]

OUTPUT = Path(__file__).resolve().parent.parent / "resources" / "maps" / "natural_earth.bin"
# Natural Earth's scale, and the steps in a degree. A line strays from the original by about a step at most.
LEVELS = (("50m", 8), ("50m", 32), ("10m", 160))


def parts_in(shapefile: Path) -> Iterator[list[Point]]:
    """Every ring of a file of polygons, or every line of a file of polylines."""
    data = shapefile.read_bytes()
    for words, _ in struct.iter_unpack(">2i", shapefile.with_suffix(".shx").read_bytes()[100:]):
        record = 2 * words
        (kind,) = struct.unpack_from("<i", data, record + 8)
        if kind != 0:
            parts, count = struct.unpack_from("<2i", data, record + 44)
            starts = struct.unpack_from(f"<{parts}i", data, record + 52)
            numbers = struct.unpack_from(f"<{2 * count}d", data, record + 52 + 4 * parts)
            points = list(zip(numbers[::2], numbers[1::2]))
            yield from (points[start:end] for start, end in pairwise([*starts, count]))


def simplified(points: list[Point], tolerance: float) -> list[Point]:
    """By Douglas and Peucker's method."""
    kept = {0, len(points) - 1}
    spans = [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        (x, y), (end_x, end_y) = points[first], points[last]
        dx, dy = end_x - x, end_y - y
        length = math.hypot(dx, dy)
        between = points[first + 1 : last]
        if length > 0:
            distances = [abs(dx * (b - y) - dy * (a - x)) / length for a, b in between]
        else:
            distances = [math.hypot(a - x, b - y) for a, b in between]
        if (furthest := max(distances)) > tolerance:
            middle = first + 1 + distances.index(furthest)
            kept.add(middle)
            spans += [(first, middle), (middle, last)]
    return [points[index] for index in sorted(kept)]


def encode_shape(points: list[tuple[int, int]]) -> bytes:
    moves: list[int] = []
    for (x, y), (next_x, next_y) in pairwise(points):
        dx, dy = next_x - x, next_y - y
        pieces = math.ceil(max(abs(dx), abs(dy)) / 127)
        for piece in range(pieces):
            moves += [change * (piece + 1) // pieces - change * piece // pieces for change in (dx, dy)]
    return struct.pack(f">3i{len(moves)}b", *points[0], len(moves) // 2, *moves)


def encode_layer(shapefile: Path, steps: int, fewest_points: int) -> bytes:
    shapes = []
    for part in parts_in(shapefile):
        points = [(round(x * steps), round(y * steps)) for x, y in simplified(part, 1 / steps)]
        if len(set(points)) >= fewest_points:
            shapes.append(encode_shape(points))
    return struct.pack(">i", len(shapes)) + b"".join(shapes)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} FOLDER_OF_SHAPEFILES")
    data = b""
    for scale, steps in LEVELS:
        folder = Path(sys.argv[1]) / scale
        data += struct.pack(">i", steps)
        data += encode_layer(folder / f"ne_{scale}_land.shp", steps, 3)
        data += encode_layer(folder / f"ne_{scale}_admin_0_boundary_lines_land.shp", steps, 2)
    OUTPUT.parent.mkdir(exist_ok=True)
    OUTPUT.write_bytes(struct.pack(">i", len(data)) + zlib.compress(data, 9))


if __name__ == "__main__":
    main()
