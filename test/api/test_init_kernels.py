"""The kernels that prepare frozen weights run once, so one serves every size."""

import numpy as np
import pytest

import fusec

SIZES = [(64, 32), (128, 48), (192, 80), (320, 17), (64, 100)]


def layer(i, n, k):
    vector, weight = f"tensor<{n}xf32>", f"tensor<{n}x{k}xf32>"
    turned, result = f"tensor<{k}x{n}xf32>", f"tensor<16x{n}xf32>"
    parameters = f"%x{i}: tensor<16x{k}xf32>, %w{i}: {weight}, %v{i}: {vector}"
    body = f"""
      %c{i} = tile.constant 0.5 : {vector}
      %a{i} = tile.add %v{i}, %c{i} : {vector}
      %r{i} = tile.rsqrt %a{i} : {vector}
      %b{i} = tile.broadcast %v{i} dims = [0] : {vector} -> {weight}
      %s{i} = tile.mul %w{i}, %b{i} : {weight}
      %t{i} = tile.transpose %s{i} permutation = [1, 0] : {weight} -> {turned}
      %m{i} = tile.matmul %x{i}, %t{i} : tensor<16x{k}xf32>, {turned} -> {result}
      %rows{i} = tile.broadcast %r{i} dims = [1] : {vector} -> {result}
      %y{i} = tile.mul %m{i}, %rows{i} : {result}"""
    return parameters, body, f"%y{i}", result


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
def test_layers_of_every_size_share_their_kernels(device):
    parameters, bodies, names, types = zip(
        *(layer(i, *x) for i, x in enumerate(SIZES)), strict=True
    )
    text = f"""func.func @main({", ".join(parameters)}) -> ({", ".join(types)}) {{
      {"".join(bodies)}
      return {", ".join(names)} : {", ".join(types)}
    }}"""
    random = np.random.default_rng(0).random
    layers = [[random(shape, np.float32) for shape in ((16, k), (n, k), n)] for n, k in SIZES]
    frozen = {3 * i + j: arrays[j] for i, arrays in enumerate(layers) for j in (1, 2)}
    program = fusec.compile(text, device, freeze=frozen)
    for got, (x, w, v) in zip(program(*(x for x, _, _ in layers)), layers, strict=True):
        np.testing.assert_allclose(got, x @ (w * v[:, None]).T / np.sqrt(v + 0.5), rtol=1e-5)
    init = program.source.partition("def main_init")[2].split("device.launch(")[1:]
    assert len(init) >= len(SIZES) and len({launch.split(",")[0] for launch in init}) <= 2


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
def test_sizes_that_one_kernel_cannot_relate_keep_a_kernel_each(device):
    """No parameter of the family says that the flat size is the product of the other two."""
    shapes, parameters, body, results = [(2, 3), (3, 4), (4, 5), (6, 7)], [], "", {}
    for i, (a, b) in enumerate(shapes):
        matrix, flat = f"tensor<{a}x{b}xf32>", f"tensor<{a * b}xf32>"
        parameters += [f"%w{i}: {matrix}, %v{i}: {flat}, %x{i}: {matrix}, %y{i}: {flat}"]
        results |= {f"%p{i}": matrix, f"%q{i}": flat}
        body += f"""
          %e{i} = tile.exp %w{i} : {matrix}
          %r{i} = tile.reshape %e{i} : {matrix} -> {flat}
          %s{i} = tile.add %r{i}, %v{i} : {flat}
          %p{i} = tile.mul %e{i}, %x{i} : {matrix}
          %q{i} = tile.mul %s{i}, %y{i} : {flat}"""
    types = ", ".join(results.values())
    text = f"""func.func @main({", ".join(parameters)}) -> ({types}) {{
      {body}
      return {", ".join(results)} : {types}
    }}"""
    random = np.random.default_rng(0).random
    layers = [[random(shape, np.float32) for shape in [(a, b), a * b] * 2] for a, b in shapes]
    frozen = {4 * i + j: arrays[j] for i, arrays in enumerate(layers) for j in (0, 1)}
    got = fusec.compile(text, device, freeze=frozen)(*(x for each in layers for x in each[2:]))
    for p, q, (w, v, x, y) in zip(got[::2], got[1::2], layers, strict=True):
        np.testing.assert_allclose(p, np.exp(w) * x, rtol=1e-5)
        np.testing.assert_allclose(q, (np.exp(w).ravel() + v) * y, rtol=1e-5)
