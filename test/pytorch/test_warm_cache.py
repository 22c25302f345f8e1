"""A graph of static sizes is found in the cache by its description, before it is imported."""

import math
import runpy

import pytest
import torch
from support.host_modules import finish, start_script
from torch.fx.experimental.proxy_tensor import make_fx

from fusec.torch.aten.decompositions import _ruled
from fusec.torch.descriptions import describe

X = torch.ones(4, 4)
MODEL = """import torch
result = torch.compile(lambda x: torch.dropout(x, 0.5, True), backend="fusec")(torch.ones(67))
"""


def description(function, x=X, mode="fake"):
    return describe(make_fx(lambda x: function(x), tracing_mode=mode)(x).graph)


def test_graphs_that_differ_in_any_way_have_different_descriptions():
    numbers = (1, 1.0, True, 0.0, -0.0, math.nan, -math.nan, 1j)
    descriptions = [description(lambda x, n=n: x * n) for n in numbers]
    tensors = (X, X.T, X.half(), X[:2], X[2:], X.cfloat(), X.cfloat().conj(), X.to("meta"))
    descriptions += [description(torch.ops.aten.alias.default, x) for x in tensors]
    descriptions += [
        description(lambda x, m=m: x.div(2, rounding_mode=m)) for m in ("floor", "trunc")
    ]
    descriptions += [description(lambda x: x - x.exp()), description(lambda x: x.exp() - x)]
    assert None not in descriptions and len(set(descriptions)) == len(descriptions)
    assert description(lambda x: x * 2) == description(lambda x: x * 2, X + 1)


def test_a_comparison_follows_the_default_type():
    compare = torch.compile(lambda x: x > 2**24 + 0.5, backend="fusec")
    assert not compare(x := torch.tensor([2**24 + 1]))
    torch.set_default_dtype(torch.float64)
    try:
        assert compare(x)
    finally:
        torch.set_default_dtype(torch.float32)


def test_a_graph_with_symbols_has_no_description():
    assert description(lambda x: x * 2, mode="symbolic") is None


def test_an_error_names_the_line_of_the_function_that_was_called():
    def first(x, i):
        return x[i]

    def second(x, i):
        return x[i]

    for function in (first, second):
        with pytest.raises(Exception, match=f":{function.__code__.co_firstlineno + 1}:"):
            torch.compile(function, backend="fusec")(X, torch.tensor([9]))


def test_a_second_process_imports_no_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_DIR", str(tmp_path / "cache"))
    _ruled.__wrapped__()  # This process may have the names from another cache.
    (model := tmp_path / "model.py").write_text(MODEL)
    runpy.run_path(str(model))
    script = f"""
        import runpy
        print(runpy.run_path({str(model)!r})["result"].unique().tolist())
        print({{"xdsl", "ml_dtypes", "fusec.runtime.cpu.compiler"}} & set(sys.modules))
    """
    assert finish(start_script(tmp_path, script)) == "[0.0, 2.0]\nset()\n"
