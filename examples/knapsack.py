"""A 0-1 knapsack of 50 items, as a random-key decoder. The cost is minus the value that is packed."""

import random

items = random.Random(1)
weights = [items.randint(10, 100) for _ in range(50)]
values = [weight + items.randint(0, 30) for weight in weights]
capacity = sum(weights) // 3

keys = len(weights)


def decode(chromosome: list[float]) -> tuple[float, list[int]]:
    """Takes the items in the order of their keys, and packs each that still fits."""
    packed, room = [], capacity
    for item in sorted(range(keys), key=chromosome.__getitem__):
        if weights[item] <= room:
            packed.append(item)
            room -= weights[item]
    return -sum(values[item] for item in packed), sorted(packed)
