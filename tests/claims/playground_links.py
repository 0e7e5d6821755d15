import re

import numpy as np

from annlab.live.runner import Runner
from annlab.live.settings import of_runner, read_state


def linked_settings(page, seed=None):
    """Return the settings of both networks in the chapter's link to the playground."""
    (link,) = re.findall(r"playground\.md#(.*?)\)", " ".join(b.text for b in page.blocks))
    settings, notes, _ = read_state(link if seed is None else f"{link}&seed={seed}")
    assert not notes
    return [of_runner(settings, second) for second in (False, True)]


def race(page, seed):
    """Return the validation accuracy of both networks."""
    for runner in map(Runner, linked_settings(page, seed)):
        for _ in range(200):
            runner.advance()
        x, y = runner.run.validation
        yield np.mean((runner.network(x) > 0) == y)
