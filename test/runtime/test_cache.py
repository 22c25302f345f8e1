import os
import signal
import stat
from unittest import mock

import pytest
from support.host_modules import finish, start_script

import fusec
from fusec.runtime import cache
from fusec.runtime.cache import DiskCache, cache_key

A, B, C = (cache_key(name) for name in "abc")


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache" / "entries"


def test_keys_tell_their_parts_apart_and_follow_fusecs_source(tmp_path, monkeypatch):
    assert cache_key("ab", "c") != cache_key("a", "bc")
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "runtime" / "cache.py"))
    monkeypatch.setattr(cache, "_source_digest", cache._source_digest.__wrapped__)
    (tmp_path / "passes").mkdir()
    keys = set()
    for text in ("x = 1", "x = 2", "x = 1"):
        (tmp_path / "passes" / "one.py").write_text(text)
        keys.add(cache_key("a"))
    assert len(keys) == 2


def test_it_is_private_to_the_user(entries):
    DiskCache().put(A, b"code")
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (entries.parent, entries, entries / A)]
    assert modes == [0o700, 0o700, 0o600] and DiskCache().get(A) == b"code"
    entries.chmod(0o777)
    assert DiskCache().get(A) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[:20],
        lambda b: b[:-1],
        lambda b: b + b"x",
        lambda b: b[:-1] + b"?",
    ],
)
def test_a_damaged_entry_is_a_miss(entries, damage):
    DiskCache().put(A, b"code")
    (entries / A).write_bytes(damage((entries / A).read_bytes()))
    assert DiskCache().get(A) is None


def test_an_entry_under_another_key_is_a_miss(entries):
    DiskCache().put(A, b"code")
    (entries / A).rename(entries / B)
    assert DiskCache().get(B) is None


def test_the_least_recently_used_go_first_and_other_files_never(entries, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_SIZE", "1K")
    disk = DiskCache()
    (entries / "notes.txt").write_bytes(bytes(5000))
    for age, key in enumerate([A, B, C]):
        disk.put(key, bytes(400))
        os.utime(entries / key, (age, age))
    disk.get(A)
    disk.put(cache_key("too large"), bytes(1024))
    disk.trim()
    assert {path.name for path in entries.iterdir()} == {A, C, "notes.txt"}


def test_a_folder_that_cannot_be_made_only_costs_time(entries):
    entries.parent.write_text("a file")
    disk = DiskCache()
    disk.put(A, b"code")
    disk.trim()
    assert disk.get(A) is None


def test_a_bad_size_is_named(monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_SIZE", "lots")
    with pytest.raises(fusec.Error, match="FUSEC_CACHE_SIZE must be a whole number"):
        DiskCache()


WRITE_PAST_A_LIMIT = """
    import resource, signal
    from fusec.runtime.cache import DiskCache
    signal.signal(signal.SIGXFSZ, signal.{action})
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
    DiskCache().put("{key}", bytes(100_000))
"""


def test_a_full_disk_leaves_the_old_entry(entries, tmp_path):
    DiskCache().put(A, b"old")
    finish(start_script(tmp_path, WRITE_PAST_A_LIMIT.format(action="SIG_IGN", key=A)))
    assert DiskCache().get(A) == b"old" and len(list(entries.iterdir())) == 1


def test_a_process_killed_while_writing_leaves_the_old_entry(entries, tmp_path, monkeypatch):
    DiskCache().put(A, b"old")
    writer = start_script(tmp_path, WRITE_PAST_A_LIMIT.format(action="SIG_DFL", key=A))
    writer.communicate()
    assert writer.returncode == -signal.SIGXFSZ and len(list(entries.iterdir())) == 2
    assert DiskCache().get(A) == b"old"
    monkeypatch.setenv("FUSEC_CACHE_SIZE", "1K")
    os.utime(entries / A, (2**32, 2**32))
    DiskCache().trim()
    assert [path.name for path in entries.iterdir()] == [A]


def test_readers_see_whole_entries_while_two_processes_write(entries, tmp_path):
    script = f"""
        from fusec.runtime.cache import DiskCache
        disk, versions = DiskCache(), [bytes([n]) * 50_000 * n for n in (1, 2, 3)]
        for round in range(300):
            disk.put("{A}", versions[round % 3])
            assert disk.get("{A}") in versions
    """
    for process in [start_script(tmp_path, script) for _ in range(2)]:
        finish(process)
    assert [path.name for path in entries.iterdir()] == [A]


def test_the_folder_is_listed_only_as_it_fills(entries, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_SIZE", "100K")
    with mock.patch.object(os, "scandir", wraps=os.scandir) as listings:
        for number in range(120):
            (disk := DiskCache()).put(f"{number:064x}", bytes(1000))
            disk.trim()
            assert number != 20 or listings.call_count <= 5
    assert 99_000 < sum(path.stat().st_size for path in entries.iterdir()) <= 100 << 10
