"""The cost model against the clock: each group is timed in every loop nest that can run it."""

import os

from bench.racing.kernels import compiled_up_to
from bench.racing.lanes import new_process
from bench.racing.workloads import Files

CLOSE = 1.1


def _groups(path, seconds):
    """For each distinct group with a choice: its ops, its pick, and each nest's two times."""
    from fusec.analysis.sizes import blocks_with_sizes
    from fusec.costs.models import TimeModel
    from fusec.costs.pricing import Pricer
    from fusec.passes.common.annotations import segment_groups
    from fusec.passes.tile_select_versions import TileSelectVersions
    from fusec.passes.tile_select_versions.timing import Stopwatch
    from fusec.templates.catalogue import describe
    from fusec.templates.devices import device_of

    module, found = compiled_up_to(path, TileSelectVersions), {}
    device, stopwatch = device_of(module), Stopwatch(module, TimeModel(), seconds)
    for sizes in blocks_with_sizes(module):
        pricer = Pricer(device, sizes, TimeModel())
        catalogue = pricer.catalogue
        for members in segment_groups(sizes.block):
            options = catalogue.options(members, [catalogue.candidates(op) for op in members])
            picked = pricer.best(members).option
            options = {option.version: option for option in (picked, *options)}
            if len(options) > 1 and (kind := pricer.kind(members)) not in found:
                forced = [[version] * len(members) for version in options]
                times = stopwatch.times(members[0].parent_op(), forced)
                found[kind] = {
                    "ops": " ".join(op.name.removeprefix("tile.") for op in members),
                    "versions": [
                        {"name": describe(version), "predicted": option.cost / 1e12, "measured": t}
                        for (version, option), t in zip(options.items(), times, strict=True)
                    ],
                }
    return list(found.values())


def _loss(group):
    picked, *_ = times = [version["measured"] for version in group["versions"]]
    return picked / min(times)


def choices(options):
    """In the results, a group's first version is the one that was picked."""
    results, losses = {"workloads": {}}, []
    cache = options.work / "caches" / "fusec"
    os.environ.update(FUSEC_CACHE_DIR=str(cache), FUSEC_NUM_THREADS=str(options.threads))
    with new_process() as process:
        for name in options.names:
            path, seconds = Files(options.work, name).mlir, options.rounds * options.seconds / 4
            groups = process.submit(_groups, path, seconds).result()
            results["workloads"][name] = {"groups": groups}
            losses += map(_loss, groups)
            print(
                f"{name:<22}{' '.join(f'{_loss(g):.2f}' for g in groups) or 'no choice'}",
                flush=True,
            )
            for group in (group for group in groups if _loss(group) > CLOSE):
                print(f"  miss (the pick first; ms predicted, measured): {group['ops']}")
                for each in group["versions"]:
                    predicted, measured = each["predicted"] * 1e3, each["measured"] * 1e3
                    print(f"    {each['name']:<48}{predicted:10.3f}{measured:10.3f}")
            yield results
    hits = sum(loss <= CLOSE for loss in losses)
    print(f"the pick is within 10% of the fastest in {hits} of {len(losses)} groups with a choice")
