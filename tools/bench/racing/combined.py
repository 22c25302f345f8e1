"""Several runs of a race as one: the median and the range of each ratio."""

from statistics import geometric_mean, median

from bench.racing.contenders import LABELS
from bench.racing.race import speedup


class Family:
    """The rows of one family, in each run that has any."""

    def __init__(self, name, runs):
        self.name = name
        self.runs = [
            (run, rows)
            for run in runs
            if (rows := {n: row for n, row in run["workloads"].items() if _family_of(row) == name})
        ]
        self.names = list(dict.fromkeys(name for _, rows in self.runs for name in rows))
        self.machine = self.runs[0][0]["machine"]

    def rows(self, name):
        return [rows[name] for _, rows in self.runs if name in rows]

    def times(self, name):
        """Each contender's median over the runs."""
        calls = [row["call"] for row in self.rows(name)]
        who = dict.fromkeys(each for call in calls for each in call)
        return {each: median(call[each] for call in calls if each in call) for each in who}

    def ratios(self, name):
        """A ratio compares the times of one run, as the machine's speed drifts between runs."""
        return [ratio for row in self.rows(name) if (ratio := speedup(row["call"]))]

    def means(self):
        """The geometric mean of each run."""
        each = ([speedup(row["call"]) for row in rows.values()] for _, rows in self.runs)
        return [geometric_mean(filter(None, ratios)) for ratios in each if any(ratios)]

    def first_results(self, name):
        """fusec's seconds over Inductor's, in each cold run."""
        cold = (rows[name]["compile"] for run, rows in self.runs if run["cold"] and name in rows)
        both = (times for times in cold if {"fusec", "torch.compile"} <= times.keys())
        return [times["fusec"] / times["torch.compile"] for times in both]


def _family_of(row):
    return row.get("family", "workloads")


def families(runs):
    names = dict.fromkeys(_family_of(row) for run in runs for row in run["workloads"].values())
    return [Family(name, runs) for name in names]


def spell_range(values):
    if len(values) < 2:
        return f"{values[0]:.2f}" if values else "-"
    return f"{median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def table(family):
    """The lines of a Markdown table, and then of whatever failed."""
    times = {name: family.times(name) for name in family.names}
    who = list(dict.fromkeys(each for row in times.values() for each in row))
    first = {name: ratios for name in family.names if (ratios := family.first_results(name))}
    head = [f"{family.name}, ms a call", *(LABELS.get(each, each) for each in who)]
    lines = [[*head, "best peer over fusec", "first result, fusec over torch.compile"]]
    lines.append(["---"] * len(lines[0]))
    for name, row in times.items():
        cells = [f"{row[each] * 1e3:.4g}" if each in row else "-" for each in who]
        lines.append([name, *cells, *map(spell_range, (family.ratios(name), first.get(name, ())))])
    slower = [geometric_mean(map(median, first.values()))] if first else []
    mean = f"**{spell_range(family.means())}**"
    lines.append(["geometric mean", *[""] * len(who), mean, spell_range(slower)])
    yield from ("| " + " | ".join(line if first else line[:-1]) + " |" for line in lines)
    yield ""
    for name in family.names:
        if (count := len(family.ratios(name))) < len(family.runs):
            yield f"- {name} has a ratio in only {count} of {len(family.runs)} runs"
        failures = {each: why for row in family.rows(name) for each, why in row["failures"].items()}
        yield from (f"- {name}, {each}: {why}" for each, why in failures.items())
