"""How a CPU matmul's strips are cut into tasks."""

from itertools import pairwise

import pytest

from fusec.analysis.expr import as_expr
from fusec.templates.devices import DEVICES
from fusec.templates.matmul.shares import busy_threads, ways_to_share


@pytest.mark.parametrize(("count", "most"), [(1, 4), (17, 2), (33, 16), (33, 171)])
def test_runs_cover_the_count_and_differ_by_one(count, most):
    for shares in ways_to_share(as_expr(count), most):
        starts = [shares.start(as_expr(part)).value for part in range(shares.parts.value + 1)]
        lengths = {stop - start for start, stop in pairwise(starts)}
        assert (starts[0], starts[-1]) == (0, count)
        assert lengths == {shares.fewest, shares.most}
        assert 1 <= shares.fewest <= shares.most <= min(most, shares.fewest + 1)


def test_a_last_round_of_few_tasks_leaves_threads_idle():
    busy = {tasks: busy_threads(tasks, DEVICES["cpu", "avx2"]) for tasks in (1, 8, 9, 12, 16)}
    assert busy[1] == 1 and busy[9] < busy[12] < busy[8] == busy[16] == 8
