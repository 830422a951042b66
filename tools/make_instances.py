#!/usr/bin/env python3
"""Writes the bundled instances, and the optima known by construction, into instances/."""

import math
import random
from pathlib import Path

Point = tuple[float, float]

FOLDER = Path(__file__).resolve().parent.parent / "instances"
ZONES = Path("/usr/share/zoneinfo/zone.tab")


def write(name: str, comment: str, size: int, header: list[str], rows: list[str], kind: str = "TSP") -> None:
    lines = [f"NAME : {name}", f"COMMENT : {comment}", f"TYPE : {kind}", f"DIMENSION : {size}", *header, *rows]
    (FOLDER / f"{name}.{kind.lower()}").write_text("\n".join([*lines, "EOF", ""]))


def write_points(stem: str, comment: str, points: list[Point], rule: str = "EUC_2D") -> str:
    name = f"{stem}{len(points)}"
    rows = [f"{index} {x:.10g} {y:.10g}" for index, (x, y) in enumerate(points, 1)]
    write(name, comment, len(points), [f"EDGE_WEIGHT_TYPE : {rule}", "NODE_COORD_SECTION"], rows)
    return name


def nearest(a: Point, b: Point) -> int:
    return int(math.dist(a, b) + 0.5)


def write_shape(stem: str, comment: str, outline: list[Point]) -> str:
    """Writes an outline's cities shuffled, and returns its row of reference.csv.

    No tour is shorter than half the sum of each city's two shortest edges, so an outline of that
    length is optimal.
    """
    points = [(round(x, 2), round(y, 2)) for x, y in outline]
    length = sum(nearest(a, b) for a, b in zip(points, points[1:] + points[:1]))
    bound = sum(sum(sorted(nearest(a, b) for b in points)[1:3]) for a in points)
    if 2 * length != bound:
        raise ValueError(f"{stem}: the outline ({length}) misses the lower bound ({bound / 2})")
    random.Random(stem).shuffle(points)
    return f"{write_points(stem, comment, points)},tsp,EUC_2D,{length},optimal,known by construction"


def uniform(size: int, side: int) -> list[Point]:
    """The depot is in the middle, where a latency route shows its character best."""
    generator = random.Random(size)
    cells = generator.sample(range(side * side), size - 1)
    return [(side // 2, side // 2), *(divmod(cell, side) for cell in cells)]


def clustered(size: int, clusters: int, side: int) -> list[Point]:
    generator = random.Random(size)
    spacing = side / math.sqrt(clusters)
    centres: list[Point] = []
    while len(centres) < clusters:
        centre = (generator.uniform(0, side), generator.uniform(0, side))
        if all(math.dist(centre, other) > 0.7 * spacing for other in centres):
            centres.append(centre)
    towns = [(centre, generator.uniform(0.1, 0.22) * spacing) for centre in centres]
    return [
        (round(generator.gauss(x, spread)), round(generator.gauss(y, spread)))
        for (x, y), spread in generator.choices(towns, k=size)
    ]


def ring(size: int) -> list[Point]:
    return [(1000 * math.cos(math.tau * k / size), 1000 * math.sin(math.tau * k / size)) for k in range(size)]


def snowflake(depth: int) -> list[Point]:
    turn = complex(0.5, -math.sqrt(3) / 2)
    side = 100 * 3**depth
    corners = [0j, side + 0j, side * turn.conjugate()]
    for _ in range(depth):
        thirds = [(a, (b - a) / 3) for a, b in zip(corners, corners[1:] + corners[:1])]
        corners = [a + third * step for a, third in thirds for step in (0, 1, 1 + turn, 2)]
    return [(corner.real, corner.imag) for corner in corners]


def grid(side: int) -> list[Point]:
    """A comb through a square lattice with an even side."""
    teeth = [(x if y % 2 == 0 else side - x, y) for y in range(side) for x in range(1, side)]
    return [(100 * x, 100 * y) for x, y in teeth + [(0, y) for y in reversed(range(side))]]


def zones(prefix: str) -> dict[str, Point]:
    """The time zones' cities as TSPLIB's DDD.MM, from ISO 6709's signed DDMM[SS]."""
    found: dict[str, Point] = {}
    for line in ZONES.read_text().splitlines():
        if line.startswith("#"):
            continue
        _, where, zone = line.split("\t")[:3]
        longitude = where[len(where) // 2 :]
        if zone.startswith(prefix) and not zone.startswith("Antarctica"):
            found[zone] = (int(where[:5]) / 100, int(longitude[:6]) / 100)
    return found


def places(prefix: str, depot: str) -> list[Point]:
    found = zones(prefix)
    return [found.pop(depot), *found.values()]


def write_place_names() -> None:
    """TSPLIB has no place for names, so the window looks them up by their coordinates."""
    rows = [f"{x:.10g},{y:.10g},{zone.split('/')[-1].replace('_', ' ')}" for zone, (x, y) in zones("").items()]
    (FOLDER.parent / "resources" / "places.csv").write_text("\n".join(["latitude,longitude,name", *rows, ""]))


def write_hills(size: int) -> None:
    """Climbing costs extra and descending saves nothing, so the matrix is asymmetric."""
    generator = random.Random(size)
    stops = [(point, generator.randrange(60)) for point in uniform(size, 1000)]
    rows = [" ".join(str(nearest(a, b) + 2 * max(0, up - start) + wind(a, b)) for b, up in stops) for a, start in stops]
    header = ["EDGE_WEIGHT_TYPE : EXPLICIT", "EDGE_WEIGHT_FORMAT : FULL_MATRIX", "EDGE_WEIGHT_SECTION"]
    write(f"hills{size}", "Cycling times over hills in a whirling wind: an asymmetric matrix", size, header, rows, "ATSP")


def wind(a: Point, b: Point) -> int:
    """The delay from riding clockwise about the middle of the map."""
    against = (a[1] - 500) * (b[0] - a[0]) - (a[0] - 500) * (b[1] - a[1])
    return max(0, round(against / 1000))


def main() -> None:
    optima = [
        write_shape("ring", "Evenly spaced on a circle", ring(20)),
        write_shape("grid", "A square lattice", grid(20)),
        write_shape("snowflake", "The corners of a Koch snowflake", snowflake(4)),
    ]
    columns = "instance,objective,distance_rule,value,status,source"
    (FOLDER / "reference.csv").write_text("\n".join([columns, *optima, ""]))
    for size, side in ((100, 1000), (1000, 10_000), (10_000, 100_000)):
        write_points("uniform", "Uniform in a square, with the depot in the middle", uniform(size, side))
    for size, clusters in ((300, 9), (2000, 24), (5000, 40)):
        write_points("clustered", f"Scattered around {clusters} towns", clustered(size, clusters, 10_000))
    credit = "the tz database (public domain)"
    write_points("europe", f"European cities of {credit}, from Paris", places("Europe/", "Europe/Paris"), "GEO")
    write_points("world", f"Cities of {credit}, from London", places("", "Europe/London"), "GEO")
    write_place_names()
    write_hills(80)


if __name__ == "__main__":
    main()
