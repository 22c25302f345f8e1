// A CUDA driver that does nothing but count its calls, for tools/bench call.

#include <stdint.h>
#include <string.h>

long calls, allocations, waits;
static int initialised;
static uint64_t next_address = 1ull << 40;

int cuInit(unsigned flags) { return initialised = 1, 0; }
int cuDeviceGetCount(int *out) { return *out = 1, initialised ? 0 : 3; }
int cuDriverGetVersion(int *out) { return *out = 13000, 0; }
int cuDeviceGet(int *out, int ordinal) { return *out = 0, 0; }
int cuDeviceGetAttribute(int *out, int which, int device) { return *out = which == 75 ? 9 : 0, 0; }
int cuDeviceTotalMem_v2(size_t *out, int device) { return *out = 80ull << 30, 0; }

static int nothing(void) { return calls++, 0; }
static int zero(int *out) { return *out = 0, nothing(); }
static int handle(uint64_t *out) { return *out = 0x1000 + 16 * calls, nothing(); }
static int uncaptured(void *stream, int *out) { return zero(out); }
static int identity(uint64_t stream, uint64_t *out) { return *out = stream, nothing(); }
static int wait(void) { return waits++, nothing(); }
static int release(void) { return allocations++, nothing(); }

static int allocate(uint64_t *out, size_t size) {
  *out = next_address, next_address += (size + 511) / 512 * 512;
  return release();
}

// Ones, so that every assert holds.
static int download(void *target, uint64_t source, size_t size) {
  return memset(target, 1, size), nothing();
}

static const struct {
  const char *part;
  void *function;
} BY_PART_OF_NAME[] = {
    {"cuInit", cuInit},           {"DriverGetVersion", cuDriverGetVersion},
    {"DeviceGetAttribute", cuDeviceGetAttribute},
    {"DeviceGet", cuDeviceGet},   {"TotalMem", cuDeviceTotalMem_v2},
    {"IsCapturing", uncaptured},  {"StreamGetId", identity},
    {"PointerGet", zero},         {"Synchronize", wait},
    {"MemAlloc", allocate},       {"MemFree", release},
    {"DtoH", download},           {"Create", handle},
};

int cuGetProcAddress_v2(const char *name, void **out, int version, long flags, void *status) {
  *out = nothing;
  for (int i = sizeof BY_PART_OF_NAME / sizeof *BY_PART_OF_NAME; i--;)
    if (strstr(name, BY_PART_OF_NAME[i].part)) *out = BY_PART_OF_NAME[i].function;
  return 0;
}
