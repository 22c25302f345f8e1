"""The command line that tools/export jax and tools/export torch share."""

import argparse
from pathlib import Path


def _size(text):
    name, value = text.split("=")
    return name, int(value)


def parser_for(description, workloads, output=None):
    def workload(name):
        if name not in workloads:
            raise argparse.ArgumentTypeError(f"no such workload: {name}")
        return name

    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    every = f"any of: {', '.join(workloads)}"
    parser.add_argument("names", nargs="*", type=workload, default=[*workloads], help=every)
    parser.add_argument("-o", "--output", type=Path, default=output, required=output is None)
    parser.add_argument("--size", type=_size, action="append", default=[], metavar="NAME=INT")
    parser.add_argument("--no-data", action="store_true", help="do not write the .npz")
    return parser


def export_each(options, export):
    """Goes on past a failure, and returns whether there was one."""
    options.output.mkdir(parents=True, exist_ok=True)
    failed = False
    for name in options.names:
        try:
            export(name)
            print(f"ok     {name}", flush=True)
        except Exception as error:
            failed = True
            print(f"FAILED {name}: {type(error).__name__}: {error}", flush=True)
    return failed
