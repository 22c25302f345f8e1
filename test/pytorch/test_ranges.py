"""What PyTorch knows of a dynamic size reaches the IR."""

import re

import torch
from torch.export import Dim

import fusec.torch


def declared(folder):
    (path,) = folder.iterdir()
    return re.findall(r"#tile\.size<(.*?)>", path.read_text())


def test_dims_give_ranges_and_multiples(tmp_path):
    shapes = ({0: Dim("batch", max=6), 1: 8 * Dim("groups", min=3, max=100)},)
    model, x = torch.nn.Softmax(1), torch.randn(3, 40, 5)
    program = fusec.torch.compile(model, x, dynamic_shapes=shapes, dump=tmp_path)
    assert declared(tmp_path) == [
        "max = 6, hint = 6",
        "min = 24, max = 800, multiple = 8, hint = 128",
    ]
    x = torch.randn(1, 24, 5)
    torch.testing.assert_close(torch.from_numpy(program(x.numpy())), model(x))


def test_guards_give_multiples_and_a_large_example_is_the_hint(tmp_path):
    def scaled(x):
        return x * (2 if x.shape[1] % 4 == 0 else 3)

    options = {"dump": tmp_path, "device": "reference"}
    compiled = torch.compile(scaled, backend="fusec", dynamic=True, options=options)
    torch.testing.assert_close(compiled(x := torch.randn(30, 100)), x * 2)
    assert declared(tmp_path) == ["hint = 32", "multiple = 4, hint = 128"]
    torch.testing.assert_close(compiled(x := torch.randn(30, 7)), x * 3)
