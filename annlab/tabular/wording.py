"""Small helpers for what reports and warnings say."""

from collections.abc import Collection


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def some(names: Collection[str], most: int = 6) -> str:
    return ", ".join([repr(name[:30]) for name in names][:most] + ["..."] * (len(names) > most))
