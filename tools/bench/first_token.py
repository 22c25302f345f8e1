"""The peak memory up to a pretrained model's first token, in eager PyTorch and through fusec.

    python tools/bench first-token [distilbert/distilgpt2]

Each runs in a process of its own, and fusec starts from an empty cache and builds its kernels in
that process. This needs `transformers`, and downloads the model.
"""

import argparse
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

PROMPT = "A fusion compiler decides which operations share a"
CONTENDERS = {"eager": None, "fusec": {}, "fusec, frozen": {"freeze": True}}


def first_token(name, options):
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForCausalLM.from_pretrained(name).eval()
    ids, start = tokenizer(PROMPT, return_tensors="pt").input_ids, time.perf_counter()
    if options is not None:
        model = torch.compile(model, backend="fusec", options={"fallback": False, **options})
    with torch.no_grad():
        logits = model(ids).logits[0, -1]
    # Linux counts the peak in kilobytes, and macOS in bytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak *= 1 if sys.platform == "darwin" else 1024
    return tokenizer.decode(logits.argmax()), logits.numpy(), peak, time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", nargs="?", default="distilbert/distilgpt2")
    name, runs = parser.parse_args().model, []
    for label, options in CONTENDERS.items():
        spawn = multiprocessing.get_context("spawn")
        with tempfile.TemporaryDirectory() as cache, ProcessPoolExecutor(1, spawn) as pool:
            os.environ.update(FUSEC_CACHE_DIR=cache, FUSEC_COMPILE_WORKERS="1")
            runs.append(run := pool.submit(first_token, name, options).result())
        (token, logits, peak, seconds), (_, wanted, least, _) = run, runs[0]
        print(
            f"{label}: {token!r} after {seconds:.1f} s, peak memory {peak / 1e6:.0f} MB"
            f" ({peak / least:.2f} of eager's), logits within {abs(logits - wanted).max():.0e}",
            flush=True,
        )
    return len({token for token, *_ in runs}) > 1
