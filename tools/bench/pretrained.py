"""Exports pretrained models with their weights, runs them on fusec, and compares with PyTorch.

    python tools/bench pretrained                       # both models, on the CPU
    python tools/bench pretrained distilgpt2 --keep DIR # export once, reuse it next time

Exporting needs torch, torch-mlir and transformers, and downloads the model. It runs in a process of
its own, so the time and the peak memory that are printed are fusec's alone.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

MODELS = {
    "distilgpt2": ("distilbert/distilgpt2", "AutoModelForCausalLM"),
    "all-MiniLM-L6-v2": ("sentence-transformers/all-MiniLM-L6-v2", "AutoModel"),
}
SENTENCES = ["A fusion compiler decides which operations share a kernel.", "Memory is slow."]
TOLERANCE = 1e-4


def export(name, directory):
    """Writes NAME.mlir, and NAME.npz with the tokens, the mask and PyTorch's first output."""
    import torch
    import transformers
    from torch_mlir import fx

    repository, loader = MODELS[name]
    tokenizer = transformers.AutoTokenizer.from_pretrained(repository)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    batch = tokenizer(SENTENCES, padding=True, return_tensors="pt")
    args = batch["input_ids"], batch["attention_mask"]

    class FirstOutput(torch.nn.Module):
        def __init__(self):
            super().__init__()
            # torch.export mistakes the strides of GPT-2's default attention.
            load = getattr(transformers, loader).from_pretrained
            self.model = load(repository, attn_implementation="eager")

        def forward(self, ids, mask):
            return self.model(input_ids=ids, attention_mask=mask, use_cache=False)[0]

    model = FirstOutput().eval()
    # torch-mlir finds only the buffers that are saved with a model.
    for layer in model.modules():
        for key, buffer in list(layer.named_buffers(recurse=False)):
            layer.register_buffer(key, buffer.contiguous(), persistent=True)
    with torch.no_grad():
        module = fx.export_and_import(model, *args, output_type="linalg-on-tensors")
        with (directory / f"{name}.mlir").open("w") as file:
            module.operation.print(file=file)
        arrays = {"arg0": args[0], "arg1": args[1], "out0": model(*args)}
    np.savez(directory / f"{name}.npz", **{key: value.numpy() for key, value in arrays.items()})


def run(name, directory, device):
    """Prints one line of figures, and says whether the output matches."""
    import fusec

    source, data = directory / f"{name}.mlir", np.load(directory / f"{name}.npz")
    times = [time.perf_counter()]
    program = fusec.compile(source, device=device)
    times.append(time.perf_counter())
    for _ in range(2):
        output = program(data["arg0"], data["arg1"])
        times.append(time.perf_counter())
    compiling, first, second = np.diff(times)
    want = data["out0"].astype(np.float64)
    error = np.linalg.norm(output - want) / np.linalg.norm(want)
    # Linux counts the peak in kilobytes, and macOS in bytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak *= 1 if sys.platform == "darwin" else 1024
    print(
        f"{name}: {source.stat().st_size / 1e6:.0f} MB of MLIR, compiled in {compiling:.1f} s,"
        f" first call {first:.1f} s, second {1e3 * second:.0f} ms, peak memory {peak / 1e6:.0f} MB,"
        f" relative error {error:.1e}: {'ok' if error <= TOLERANCE else 'MISMATCH'}"
    )
    return bool(error <= TOLERANCE)


def in_new_process(function, *args):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *args).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(MODELS)}")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the exports here")
    parser.add_argument("--export-only", action="store_true")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in MODELS]:
        parser.error(f"unknown model {unknown[0]}")

    matches = []
    with tempfile.TemporaryDirectory() as scratch:
        directory = options.keep or Path(scratch)
        directory.mkdir(parents=True, exist_ok=True)
        for name in options.names or MODELS:
            if not (directory / f"{name}.npz").exists():
                in_new_process(export, name, directory)
            if not options.export_only:
                matches.append(in_new_process(run, name, directory, options.device))
    return 0 if all(matches) else 1
