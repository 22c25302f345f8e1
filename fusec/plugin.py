"""What a plugin is made of: ops, templates, cost models and descriptions of devices."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from math import inf
from pathlib import Path
from types import ModuleType
from typing import TypeGuard, TypeVar

from xdsl.ir import Dialect

from fusec import registry
from fusec.costs.models import COST_MODELS, CostModel
from fusec.errors import Error
from fusec.parsing.context import own_dialects
from fusec.templates.catalogue import TEMPLATES
from fusec.templates.custom.api import PointwiseTemplate, ReductionTemplate, Template
from fusec.templates.custom.nests import adapted, is_name
from fusec.templates.devices import DEVICES, DeviceSpec
from fusec.templates.nest import Refusal
from fusec.templates.parameters import Parameter

__all__ = [
    "Device",
    "Parameter",
    "Plugin",
    "PointwiseTemplate",
    "ReductionTemplate",
    "Refusal",
    "load",
]

_T = TypeVar("_T")
_FIGURES = ("bandwidth", "throughput", "matrix_throughput", "launch_seconds", "parallelism")


@dataclass(frozen=True)
class Device:
    """A device to plan for. Its code, and each figure left out, come from the one it is `like`."""

    name: str
    like: str
    """One of fusec's architectures, such as `sm_86` or `avx2`."""
    _: KW_ONLY
    bandwidth: float | None = None
    """Bytes a second to and from memory."""
    throughput: float | None = None
    """f32 instructions a second, counting each lane."""
    matrix_throughput: float | None = None
    """Multiply-adds a second on tensor cores, for f16."""
    launch_seconds: float | None = None
    parallelism: int | None = None
    """Threads that it takes to fill the device."""


class Plugin(registry.Bundle):
    """What a package or a file adds to fusec, each part under its own name."""

    def __init__(
        self,
        name: str,
        *,
        dialects: Iterable[Dialect] = (),
        templates: Iterable[type[Template]] = (),
        cost_models: Iterable[CostModel] = (),
        devices: Iterable[Device] = (),
    ) -> None:
        models = _all(CostModel, cost_models)  # type: ignore[type-abstract]
        brought = [t for model in models for t in model.templates or () if _is_public(t)]
        self._name = name
        self._entries = [
            *(registry.Entry("dialect", d.name, d) for d in _all(Dialect, dialects)),
            *map(_template, dict.fromkeys([*templates, *brought])),
            *(registry.Entry("cost model", getattr(m, "name", ""), m) for m in models),
            *(registry.Entry("device", d.name, _spec(d)) for d in _all(Device, devices)),
        ]
        taken = set(_own_names())
        for kind, called, value in self._entries:
            if not (called and isinstance(called, str)):
                raise Error(f"the {kind} {value!r} needs a `name`")
            # Two templates may share a name if they are for different devices.
            keys = {(kind, called, d) for d in (value.devices if kind == "template" else [""])}
            if keys & taken:
                raise Error(f"there is already a {kind} '{called}'")
            taken |= keys

    def __repr__(self) -> str:
        return f"<fusec.plugin.Plugin {self._name!r}>"


def load(plugin: "Plugin | str | os.PathLike[str]") -> None:
    """Registers a plugin, or runs a Python file and registers each `Plugin` that it defines.

    It takes the place of any plugin of the same name, for the rest of the process.
    """
    for each in [plugin] if isinstance(plugin, Plugin) else _defined_in(os.fspath(plugin)):
        registry.add(each)


def _defined_in(path: str) -> list[Plugin]:
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise Error(f"cannot read the plugin {path}: {error.strerror}") from error
    # Dataclasses and type hints look their module up by its name.
    module = ModuleType(f"<plugin {os.path.abspath(path)}>".replace(".", "_"))
    module.__file__, sys.modules[module.__name__] = path, module
    with registry.blaming(f"the plugin {path}"):
        exec(compile(source, path, "exec"), vars(module))
    if not (plugins := [value for value in vars(module).values() if isinstance(value, Plugin)]):
        raise Error(f"{path} defines no fusec.plugin.Plugin")
    return plugins


def _all(expected: type[_T], values: Iterable[object]) -> list[_T]:
    found = []
    for value in values:
        if not isinstance(value, expected):
            raise Error(f"expected an instance of {expected.__name__}, not {value!r}")
        found.append(value)
    return found


def _is_public(template: type) -> TypeGuard[type[Template]]:
    return issubclass(template, Template)


def _template(template: type[Template]) -> registry.Entry:
    adapted(template)  # Checks it.
    return registry.Entry("template", template.name, template)


def _spec(device: Device) -> DeviceSpec:
    if not is_name(device.name):
        raise Error(f"a device's name is letters, digits and underscores, not {device.name!r}")
    known = {spec.arch: spec for spec in DEVICES.values()}
    if device.like not in known:
        raise Error(f"a device is like one of {', '.join(known)}, not {device.like!r}")
    figures = {name: x for name in _FIGURES if (x := getattr(device, name)) is not None}
    for name, figure in figures.items():
        kind, word = (int, "integer") if name == "parallelism" else (int | float, "number")
        if not (isinstance(figure, kind) and 0 < figure < inf):
            raise Error(f"the {name} of {device.name} must be a positive {word}, not {figure!r}")
    return replace(known[device.like], described=device.name, **figures)


def _own_names() -> Iterator[tuple[registry.Kind, str, str]]:
    yield from (("dialect", name, "") for name in own_dialects())
    yield from (("cost model", name, "") for name in COST_MODELS)
    yield from (("device", spec.arch, "") for spec in DEVICES.values())
    names = {"any", *(name for template in TEMPLATES for name in template.names)}
    yield from (("template", name, kind) for name in names for kind in ("cuda", "cpu"))
