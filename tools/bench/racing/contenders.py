"""How each contender compiles and calls a workload. Each imports only its own framework."""

import hashlib
import os
from abc import ABC, abstractmethod
from importlib.metadata import version


class Contender(ABC):
    package: str

    def __init__(self, threads, cache):
        self.threads, self.cache = threads, cache
        self.start()

    @abstractmethod
    def start(self):
        """Sets the framework's threads and its cache."""

    def program(self, files):
        """The workload in the form that `compile` takes."""
        return files.mlir

    def arguments(self, files):
        """The inputs, in the framework's own arrays."""
        return files.inputs()

    @abstractmethod
    def compile(self, program):
        """A function that returns new outputs. Its first call may finish compiling."""


class Fusec(Contender):
    package = "fusec"

    def start(self):
        os.environ.update(FUSEC_CACHE_DIR=str(self.cache), FUSEC_NUM_THREADS=str(self.threads))

    def compile(self, program):
        import fusec

        return fusec.compile(program, "cpu")


class Eager(Contender):
    package = "torch"

    def start(self):
        os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(self.cache)
        import torch

        torch.set_num_threads(self.threads)
        torch.set_grad_enabled(False)

    def program(self, files):
        from export.torch_workloads import WORKLOADS

        return WORKLOADS[files.workload.program](**files.workload.sizes).fn

    def arguments(self, files):
        import torch

        return [torch.from_numpy(array).clone() for array in files.inputs()]

    def compile(self, program):
        return program


class Inductor(Eager):
    def compile(self, program):
        import torch

        return torch.compile(super().compile(program), dynamic=False, fullgraph=True)


class Xla(Contender):
    package = "jax"
    OTHER_COMPUTATIONS = ("softmax_backward", "layernorm_backward", "batchnorm_train")
    WEIGHTS = {"gpt2_block": (3, 5, 9, 11), "llama_block": (4, 5, 6, 7, 9, 10, 11)}
    """The arguments that JAX programs keep transposed from PyTorch's layout."""

    def start(self):
        """XLA takes its threads from the affinity mask, and compiles too fast to need a cache."""
        os.environ["JAX_PLATFORMS"] = "cpu"

    def program(self, files):
        from export.jax_workloads import WORKLOADS

        if files.workload.program in self.OTHER_COMPUTATIONS:
            raise NotImplementedError("the JAX workload of this name is another computation")
        return WORKLOADS[files.workload.program](**files.workload.sizes).fn

    def arguments(self, files):
        import jax

        weights = self.WEIGHTS.get(files.workload.program, ())
        arrays = [a.T.copy() if n in weights else a for n, a in enumerate(files.inputs())]
        return jax.block_until_ready([jax.numpy.array(array) for array in arrays])

    def compile(self, program):
        import jax

        jitted = jax.jit(program)
        return lambda *arguments: jax.block_until_ready(jitted(*arguments))


class Iree(Contender):
    package = "iree-base-compiler"
    FLAGS = (
        "--iree-hal-target-device=local",
        "--iree-hal-local-target-device-backends=llvm-cpu",
        "--iree-llvmcpu-target-cpu=host",
        "--iree-opt-level=O3",
        "--iree-opt-data-tiling",
    )

    def start(self):
        from iree import runtime

        runtime.flags.parse_flags(f"--task_topology_group_count={self.threads}")
        self.config = runtime.Config("local-task")

    def arguments(self, files):
        from iree import runtime

        return [runtime.asdevicearray(self.config.device, array) for array in files.inputs()]

    def compile(self, program):
        from iree import compiler, runtime

        text = program.read_text()
        key = hashlib.sha256(repr((text, self.FLAGS, version(self.package))).encode())
        binary = self.cache / f"{key.hexdigest()}.vmfb"
        if not binary.exists():
            binary.write_bytes(compiler.compile_str(text, extra_args=self.FLAGS))
        module = runtime.VmModule.copy_buffer(self.config.vm_instance, binary.read_bytes())
        return runtime.load_vm_module(module, self.config)["main"]


CONTENDERS = {"fusec": Fusec, "eager": Eager, "torch.compile": Inductor, "xla": Xla, "iree": Iree}
LABELS = {"eager": "PyTorch eager", "xla": "XLA", "iree": "IREE", "onnxruntime": "ONNX Runtime"}
