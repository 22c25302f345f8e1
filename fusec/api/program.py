"""A compiled program, ready to call."""

import os
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from fusec.api import saved
from fusec.api.artifact import Artifact
from fusec.api.runner import Loaded, Runner
from fusec.errors import Error
from fusec.guard import compiling
from fusec.runtime import dlpack
from fusec.runtime.device import Device
from fusec.stats import Stats


class Program:
    """What `fusec.compile` returns. Any number of threads may call it, and it copies and pickles.

    Its kernels are compiled, or fetched from the cache, by the first call or by `warm_up`. If it
    has state, its calls take turns, and a copy, a pickle or a saved file goes on from a snapshot.
    """

    __module__ = "fusec"  # Pickles name the class, so they must not depend on where it lives.

    def __init__(self, artifact: Artifact) -> None:
        self._artifact = artifact
        self._runner: Runner | None = None
        self._loading = threading.RLock()  # A signal handler may call it while it loads.

    @property
    def device(self) -> str:
        """`cuda`, `cuda-sim`, `cpu` or `reference`."""
        return self._artifact.device

    @property
    def source(self) -> str:
        """The emitted Python or, on the `reference` device, the IR that is interpreted."""
        return self._artifact.source

    @property
    def stats(self) -> Stats:
        return self._artifact.stats

    def __call__(self, /, *arguments: object, stream: object = None, **named: object) -> Any:
        """The result as a new array, or a tuple of them if there are none or several.

        A result may lie in the memory of a donated argument, whose own elements are then lost.

        Args:
            arguments: Arrays of any library, and host scalars.
            stream: On `cuda`, the stream to queue the call on, or its handle. Other devices have
                finished by the time that they return, and ignore it.
            named: Arguments by their names in the IR.
        """
        if named:
            arguments = self._in_order(arguments, named)
        if len(arguments) != len(self._artifact.parameters):
            raise self._wrong_count(len(arguments))
        accepted = arguments
        if self._runner is None and self.device != "cuda":
            # A wrong call need not wait for the compiler. Only a GPU can judge device arrays.
            pairs = zip(self._artifact.parameters, arguments, strict=True)
            accepted = tuple(parameter.accept(value) for parameter, value in pairs)
            if any(parameter.donated for parameter in self._artifact.parameters):
                # Only the arguments as they were passed show which of them share memory.
                accepted = arguments
        try:
            results = (self._runner or self._load()).run(accepted, stream)
        except MemoryError as error:
            raise Error(f"out of memory on the host: {error}") from None
        return dlpack.exportable(results, arguments) if self._returns_bf16 else results

    @cached_property
    def _returns_bf16(self) -> bool:
        return any(result.dtype == "bf16" for result in self._artifact.results)

    def warm_up(self) -> None:
        """Compiles the kernels and uploads the weights now, rather than in the first call.

        That includes the versions for sizes that no call has had yet.
        """
        if isinstance(runner := self._runner or self._load(), Loaded):
            runner.device.compile_kernels()

    @compiling()
    def save(
        self, path: "str | os.PathLike[str]", *, arch: str | Sequence[str] | None = None
    ) -> None:
        """Writes one file with the host code, the weights and the machine code, for `fusec.load`.

        Args:
            path: The file, which is replaced in one step.
            arch: The architectures to build for, none of which has to be this machine's. By
                default it is the one that the program was planned for.
        """
        saved.save(self._snapshot(), path, arch)

    @compiling()
    def _load(self) -> Runner:
        with self._loading:
            if self._runner is None:
                runner = _runner_for(self._artifact)
                self._runner = self._runner or runner
                # The runner has what it needs of these, and the rest may be freed.
                self._artifact = replace(self._artifact, bound=())
            if isinstance(self._runner, Loaded):
                LOADED[self] = self._runner.device
        return self._runner

    def _snapshot(self) -> Artifact:
        """The artifact, with the state as it is now."""
        with self._loading:
            if self._runner is None or self._runner.holder is None:
                return self._artifact
        return replace(self._artifact, bound=self._runner.holder.snapshot(), is_initialized=True)

    def _in_order(self, arguments: tuple[object, ...], named: dict[str, object]) -> tuple[Any, ...]:
        names = [parameter.name for parameter in self._artifact.parameters]
        for name in named:
            if names.count(name) > 1:
                problem = f"has several arguments called '{name}'; pass them by position"
                raise Error(f"{self._signature()} {problem}")
            if name not in names[len(arguments) :]:
                problem = "got two values for its" if name in names else "has no"
                raise Error(f"{self._signature()} {problem} argument '{name}'")
        if missing := [name for name in names[len(arguments) :] if name not in named]:
            raise Error(f"{self._signature()} got no value for its argument '{missing[0]}'")
        return (*arguments, *(named[name] for name in names[len(arguments) :]))

    def _signature(self) -> str:
        parameters = self._artifact.parameters
        listed = [f"{each.name}: {each.type}" for each in parameters[:8]]
        if len(parameters) > len(listed):
            listed.append("...")
        return f"@{self._artifact.entry}({', '.join(listed)})"

    def _wrong_count(self, given: int) -> Error:
        count = len(self._artifact.parameters)
        takes = f"takes {count} argument{'s' * (count != 1)}"
        return Error(f"{self._signature()} {takes}, but got {given}")

    def __repr__(self) -> str:
        return f"<fusec.Program @{self._artifact.entry} on {self.device}>"

    def __copy__(self) -> "Program":
        holding = self._artifact.holding
        if self._runner is None or (holding and holding.state):
            return Program(self._snapshot())
        copy = Program(self._artifact)
        copy._runner = self._runner
        copy._load()
        return copy

    def __deepcopy__(self, memo: object) -> "Program":
        """Only a program's state ever changes, and a shallow copy has its own of that already."""
        return self.__copy__()

    def __getstate__(self) -> bytes:
        return self._snapshot().to_bytes()

    def __setstate__(self, state: bytes) -> None:
        Program.__init__(self, Artifact.from_bytes(state))


def _runner_for(artifact: Artifact) -> Runner:
    if artifact.device != "reference":
        return Loaded(artifact)
    from fusec.api.reference import Interpreted

    return Interpreted(artifact)


LOADED: WeakKeyDictionary[Program, Device] = WeakKeyDictionary()
"""The programs that have their kernels, each with what the library knows it as."""


@compiling()
def load(path: "str | os.PathLike[str]", device: str | None = None) -> Program:
    """Opens a file that `Program.save` wrote. The file is code: load only what you trust.

    Args:
        path: The file. Its weights are mapped into memory, so it must not be written meanwhile.
        device: For a CUDA program, `cuda` or `cuda-sim`. By default it is the one that the program
            was saved from, except that a GPU is used wherever there is one.

    Raises:
        fusec.Error: If the file is unreadable or damaged, or is not for `device`.
    """
    return Program(saved.on_device(saved.open_file(path), device))
