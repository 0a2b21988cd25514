"""Pass rates and their intervals."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)


def scenario_means(results: Iterable[tuple[str, str, bool]]) -> list[float]:
    """From (scenario, task, passed): average a task's repeats, then a scenario's tasks."""
    scenarios: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for scenario, task, passed in results:
        scenarios[scenario][task].append(passed)
    return [fmean(map(fmean, tasks.values())) for tasks in scenarios.values()]


def wilson(rate: float, n: int) -> tuple[float, float]:
    """The 95% interval. `n` counts scenarios: repeats of one task are not independent."""
    centre = rate + _Z**2 / (2 * n)
    margin = _Z * math.sqrt(rate * (1 - rate) / n + _Z**2 / (4 * n**2))
    scale = 1 + _Z**2 / n
    low, high = (centre - margin) / scale, (centre + margin) / scale
    return 0.0 if rate == 0 else low, 1.0 if rate == 1 else high


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank, so always a value that was observed."""
    return sorted(values)[max(-(-percent * len(values) // 100), 1) - 1]
