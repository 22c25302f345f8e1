"""Several runs of a race as one table and one chart."""

from xml.etree import ElementTree

from bench.racing.chart import draw
from bench.racing.combined import families, table


def run(cold=False, **calls):
    compile_ = {"fusec": 1, "torch.compile": 4 if cold else 1}
    rows = {
        name: {"call": call, "compile": compile_, "failures": {}} for name, call in calls.items()
    }
    machine = {"device": "cpu", "processor": "<a> & b", "threads": 2}
    return {"machine": machine, "cold": cold, "workloads": rows}


RUNS = [
    run(cold=True, a={"fusec": 0.001, "eager": 0.002}, b={"fusec": 0.002, "eager": 0.001}),
    run(a={"fusec": 0.002, "eager": 0.008}, b={"fusec": 0.003, "eager": 0.003}),
    run(a={"fusec": 0.003, "eager": 0.009}, b={"eager": 0.002}),
]


def test_a_ratio_is_the_median_of_those_of_each_run():
    (family,) = families(RUNS)
    assert list(table(family))[2:] == [
        "| a | 2 | 8 | 3.00 (2.00 to 4.00) | 0.25 |",
        "| b | 2.5 | 2 | 0.75 (0.50 to 1.00) | 0.25 |",
        "| geometric mean |  |  | **2.00 (1.00 to 3.00)** | 0.25 |",
        "",
        "- b has a ratio in only 2 of 3 runs",
    ]


def test_the_chart_gives_the_mean_and_its_range():
    title, *_ = ElementTree.fromstring(draw(families(RUNS)[0]))
    assert title.text.endswith("2.00 (1.00 to 3.00)")
