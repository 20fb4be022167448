"""A large graph with hubs: both ends of each link are drawn in proportion to rank^-0.8."""

from pathlib import Path

import numpy as np

LINKS_AN_OBJECT = 10
COUNTRIES = ("France", "Germany", "Italy", "Poland", "Spain")


def object_name(rank: int) -> str:
    """Rank 0 is the largest hub."""
    return f"n{rank}"


def draw_links(links: int, seed: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """Return the ranks of the sources and targets of distinct links."""
    rng, objects = np.random.default_rng(seed), links // LINKS_AN_OBJECT
    chances = np.arange(1, objects + 1) ** -0.8
    sources, targets = rng.choice(objects, (2, links * 5 // 4), p=chances / chances.sum())
    firsts = np.sort(np.unique(sources * objects + targets, return_index=True)[1])
    kept = firsts[sources[firsts] != targets[firsts]][:links]
    return sources[kept], targets[kept]


def write_csv(path: Path, links: int, seed: int = 1, places: bool = False) -> Path:
    """Write the graph as a table of links, with random signs, confidences and dates over five years, and perhaps countries."""
    sources, targets = draw_links(links, seed)
    rng = np.random.default_rng(seed + 1)
    days = np.arange("2020-01-01", "2025-01-01", dtype="datetime64[D]").astype(str).tolist()
    columns = (
        sources, targets, rng.integers(2, size=links), rng.integers(10, 101, size=links), rng.integers(len(days), size=links),
    )  # fmt: skip
    settings = [f",{country}" for country in COUNTRIES] if places else [""]
    with open(path, "w", encoding="utf-8") as file:
        file.write("source,target,sign,confidence,date" + ",context" * places + "\n")
        for first in range(0, links, 100_000):
            rows = zip(*(column[first : first + 100_000].tolist() for column in columns), strict=True)
            file.writelines(
                f"{object_name(source)},{object_name(target)},{'+-'[sign]},{percent / 100},{days[day]}"
                f"{settings[(source + target) % len(settings)]}\n"
                for source, target, sign, percent, day in rows
            )
    return path
