import re

import numpy as np

from annlab.live.runner import Runner
from annlab.live.settings import of_runner, read_state


def race(page, seed):
    """Return the validation accuracy of both networks in the chapter's link to the playground."""
    text = " ".join(block.text for block in page.blocks)
    (link,) = re.findall(r"playground\.md#(.*?)\)", text)
    settings, notes, _ = read_state(f"{link}&seed={seed}")
    assert not notes
    for second in (False, True):
        runner = Runner(of_runner(settings, second))
        for _ in range(200):
            runner.advance()
        x, y = runner.run.validation
        yield np.mean((runner.network(x) > 0) == y)
