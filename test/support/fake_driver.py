"""A stand-in for libcuda, under NVIDIA's real bindings. It takes over the process that loads it.

Device memory is host memory, and kernels run from their NVVM IR. Work on a stream is put off until
something waits for it, so a missing wait gives a wrong answer.
"""

import ctypes
import itertools
import traceback
from collections import defaultdict, deque
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint, c_void_p

import numpy as np
from support import nvvm_host

from fusec.dtypes import UI8
from fusec.runtime.cuda import toolchain

LIBRARY = """
void *(*resolve)(const char *);
int cuGetProcAddress_v2(const char *name, void **out, int version, long flags, void *status) {
  *out = resolve(name);
  return 0;
}
"""
INVALID_VALUE, OUT_OF_MEMORY, UNKNOWN = 1, 2, 999
CONTEXT = 0xC0
INT, HANDLE = POINTER(c_int), POINTER(c_void_p)


def api(*types, needs_context=True):
    """Marks a method as the driver's function of that name, with the types that cuda.h gives it."""

    def mark(method):
        method.prototype, method.needs_context = ctypes.CFUNCTYPE(c_int, *types), needs_context
        return method

    return mark


class FakeDriver:
    def __init__(self, folder):
        self.capability, self.version, self.memory, self.ordinal = (9, 0), 13000, 2**30, 0
        self.kernels = {}
        """By entry name. A cubin cannot run here, so the test says what it was made from."""
        self.calls, self.launch_streams, self.contexts = [], [], []
        self.blocks, self.modules = {}, {}
        self._functions, self._events, self._callbacks = {}, {}, {}
        self._queues, self._finished = defaultdict(deque), defaultdict(int)
        self._handles = itertools.count(0x1000)

        (folder / "driver.c").write_text(LIBRARY)
        library = folder / "libcuda.so.1"
        nvvm_host.build_library(folder / "driver.c", library, "-Wl,-soname,libcuda.so.1")
        self._resolver = ctypes.CFUNCTYPE(c_void_p, c_char_p)(self._resolve)
        self._library = ctypes.CDLL(str(library))
        c_void_p.in_dll(self._library, "resolve").value = ctypes.cast(
            self._resolver, c_void_p
        ).value

    def _resolve(self, name):
        if (method := getattr(self, name.decode(), None)) is None:
            return None

        def call(*arguments):
            self.calls.append(method.__name__)
            try:
                assert not method.needs_context or self.contexts[-1:] == [CONTEXT]
                return method(*arguments) or 0
            except Exception:
                traceback.print_exc()
                return UNKNOWN

        return ctypes.cast(self._callbacks.setdefault(name, method.prototype(call)), c_void_p).value

    # Streams.

    def enqueue(self, stream, work):
        self._queues[stream].append(work)

    def _mark(self, stream):
        return stream, self._finished[stream] + len(self._queues[stream])

    def _run_until(self, stream, count):
        while self._finished[stream] < count and self._queues[stream]:
            self._finished[stream] += 1
            self._queues[stream].popleft()()

    def finish(self, stream):
        self._run_until(*self._mark(stream))

    @api(c_void_p)
    def cuStreamSynchronize(self, stream):
        self.finish(stream)

    @api()
    def cuCtxSynchronize(self):
        for stream in sorted(self._queues, reverse=True):
            self.finish(stream)

    @api(HANDLE, c_uint)
    def cuEventCreate(self, event, flags):
        event[0] = next(self._handles)
        self._events[event[0]] = (1, 0)

    @api(c_void_p, c_void_p)
    def cuEventRecord(self, event, stream):
        self._events[event] = self._mark(stream)

    @api(c_void_p, c_void_p, c_uint)
    def cuStreamWaitEvent(self, stream, event, flags):
        mark = self._events[event]
        self.enqueue(stream, lambda: self._run_until(*mark))

    # The device and its context.

    @api(c_uint, needs_context=False)
    def cuInit(self, flags):
        pass

    @api(INT, needs_context=False)
    def cuDriverGetVersion(self, version):
        version[0] = self.version

    @api(INT, c_int, needs_context=False)
    def cuDeviceGet(self, device, ordinal):
        device[0] = ordinal

    @api(INT, c_int, c_int, needs_context=False)
    def cuDeviceGetAttribute(self, value, attribute, device):
        value[0] = dict(zip((75, 76), self.capability, strict=True))[attribute]

    @api(POINTER(c_size_t), c_int, needs_context=False)
    def cuDeviceTotalMem(self, size, device):
        size[0] = self.memory

    @api(HANDLE, c_int, needs_context=False)
    def cuDevicePrimaryCtxRetain(self, context, device):
        context[0] = CONTEXT

    @api(c_void_p, needs_context=False)
    def cuCtxPushCurrent(self, context):
        self.contexts.append(context)

    @api(HANDLE)
    def cuCtxPopCurrent(self, context):
        context[0] = self.contexts.pop()

    # Memory.

    def owns(self, address, size=1):
        return any(0 <= address - start <= len(b) - size for start, b in self.blocks.items())

    def allocate(self, size):
        block = nvvm_host.NvvmHostBackend().allocate(size, UI8)
        self.blocks[block.ctypes.data] = block
        return block

    @api(HANDLE, c_size_t)
    def cuMemAlloc(self, address, size):
        if not 0 < size <= self.memory - sum(map(len, self.blocks.values())):
            return OUT_OF_MEMORY if size else INVALID_VALUE
        address[0] = self.allocate(size).ctypes.data
        return 0

    @api(c_void_p)
    def cuMemFree(self, address):
        assert not any(self._queues.values()), "freed while work is pending"
        del self.blocks[address]

    @api(INT, c_int, c_void_p)
    def cuPointerGetAttribute(self, value, attribute, address):
        value[0] = self.ordinal
        return 0 if attribute == 9 and self.owns(address) else INVALID_VALUE

    def _copy(self, target, source, size, stream, on_device):
        assert (self.owns(target, size), self.owns(source, size)) == on_device
        self.enqueue(stream, lambda: ctypes.memmove(target, source, size))

    @api(c_void_p, c_void_p, c_size_t, c_void_p)
    def cuMemcpyHtoDAsync(self, *arguments):
        self._copy(*arguments, on_device=(True, False))

    @api(c_void_p, c_void_p, c_size_t, c_void_p)
    def cuMemcpyDtoHAsync(self, *arguments):
        self._copy(*arguments, on_device=(False, True))

    @api(c_void_p, c_void_p, c_size_t, c_void_p)
    def cuMemcpyDtoDAsync(self, *arguments):
        self._copy(*arguments, on_device=(True, True))

    # Kernels.

    @api(HANDLE, c_void_p)
    def cuModuleLoadData(self, module, image):
        header = ctypes.string_at(image, 64)
        assert header.startswith(b"\x7fELF")
        section_table = int.from_bytes(header[40:48], "little")
        module[0] = next(self._handles)
        self.modules[module[0]] = ctypes.string_at(image, section_table)

    @api(c_void_p)
    def cuModuleUnload(self, module):
        del self.modules[module]

    @api(HANDLE, c_void_p, c_char_p)
    def cuModuleGetFunction(self, function, module, name):
        assert b"\0" + name + b"\0" in self.modules[module]
        kernel = self.kernels[name.decode()]
        function[0] = next(self._handles)
        engine = nvvm_host.compile_for_host(kernel, toolchain.compile_nvvm(kernel, "sm_80"))
        self._functions[function[0]] = kernel, engine

    @api(c_void_p, *[c_uint] * 7, c_void_p, POINTER(POINTER(ctypes.c_int64)), c_void_p)
    def cuLaunchKernel(self, function, *arguments):
        (kernel, engine), (grid, *shape, stream, parameters, extra) = (
            self._functions[function],
            arguments,
        )
        assert grid > 0 and shape == [1, 1, kernel.threads, 1, 1, 0] and extra is None
        words = [parameters[i][0] for i in range(len(kernel.parameters))]
        for word, parameter in zip(words, kernel.parameters, strict=True):
            assert parameter == "index" or word == 0 or self.owns(word)
        self.launch_streams.append(stream)
        self.enqueue(stream, lambda: nvvm_host.run(engine, grid, kernel.threads, words))


class ForeignArray:
    """Another library's device array, which its stream has yet to fill."""

    def __init__(self, driver, values, stream=None, view=lambda array: array):
        whole = driver.allocate(max(values.nbytes, 1))[: values.nbytes]
        self.whole = whole.view(values.dtype).reshape(values.shape)
        driver.enqueue(stream or 1, lambda: np.copyto(self.whole, values))
        self.__cuda_array_interface__ = view(self.whole).__array_interface__ | {"stream": stream}
