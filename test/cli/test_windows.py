"""The tools in a Python from which all that Windows lacks is taken away. It is not Windows."""

import subprocess
import sys

from support import corpus

WITHOUT_POSIX = """
import ctypes.util, mmap, os, signal, sys
import click.testing, llvmlite.binding, numpy, platformdirs  # These know the real Windows.

sys.platform = "win32"
sys.modules |= dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"])
for module, names in {
    os: "fork register_at_fork sysconf sched_getaffinity getuid geteuid uname killpg RTLD_NOLOAD",
    signal: "SIGALRM SIGKILL SIGPIPE SIGRTMAX SIGRTMIN SIGURG pthread_kill setitimer",
    mmap: "MAP_PRIVATE MAP_SHARED PROT_READ",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
load = ctypes.CDLL
ctypes.CDLL = lambda name, *flags: load(os.fspath(name), *flags)  # None is no library there.

from fusec.cli import opt, run

for tool, flags in [
    (opt, "-p fusec-pipeline --explain --stats -t numba"),
    (opt, "-p fusec-pipeline{device=cpu} -t numba"),
    (run, "--device reference"),
    (run, "--device cuda-sim --check"),
    (run, "--device cpu"),
    (run, ""),
]:
    arguments = [sys.argv[1], *flags.split()]
    result = click.testing.CliRunner().invoke(tool.main, arguments, catch_exceptions=False)
    print(result.stderr.strip() if result.exit_code else "works")
"""


def test_all_works_but_the_cpu_device_which_says_so():
    command = [sys.executable, "-c", WITHOUT_POSIX, corpus.path_of("linalg/softmax")]
    done = subprocess.run(command, capture_output=True, text=True)
    refusal = (
        "error: fusec cannot run native code on Windows, as its threads are POSIX's; "
        "use the device 'reference', 'cuda-sim' or 'cuda'"
    )
    assert done.stdout.splitlines() == [*["works"] * 4, refusal, refusal], done.stderr
