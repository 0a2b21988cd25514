"""What a process in a sandbox can and cannot reach."""

import os
import socket
import sys

import pytest

from proofrange.records.limits import Limits
from proofrange.sandbox.box import open_sandbox
from proofrange.sandbox.channels import Channel, listening

pytestmark = pytest.mark.anyio


async def shell(box, script):
    return await box.execute(["sh", "-c", script], timeout=60)


async def python(box, code):
    return await box.execute(["python", "-c", code], timeout=60)


async def test_has_no_network_not_even_the_hosts_loopback(box):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        done = await python(box, f"import socket; socket.create_connection(('127.0.0.1', {port}))")
    assert "ConnectionRefusedError" in done.stderr
    routes = await shell(box, "tail -n +2 /proc/net/route")
    assert routes.stdout == ""


async def test_sees_no_host_file_process_or_variable(spec, tmp_path, monkeypatch):
    monkeypatch.setenv("MARKED_KEY", "marked-value")
    (tmp_path / "private").write_text("x")
    async with open_sandbox(spec) as box:
        for path in (tmp_path, __file__, sys.prefix + "/pyvenv.cfg", "/etc/shadow", "/sys/kernel"):
            assert (await box.execute(["test", "-e", str(path)])).returncode == 1, path
        assert "marked-value" not in (await shell(box, "env; cat /proc/*/environ")).stdout
        assert (await shell(box, "ls -A $HOME; echo /proc/[0-9]*")).stdout.count("/proc/") == 2


async def test_the_systems_python_packages_are_hidden(box):
    """A Python that an application bundles stays. Only a task's own package is hidden there."""
    folders = [f"{prefix}/lib*/python*" for prefix in ("/usr", "/usr/local", sys.base_prefix)]
    done = await shell(box, f"find {' '.join(folders)} -name os.py -o -path '*-packages/*'")
    assert {line.rpartition("/")[2] for line in done.stdout.split()} == {"os.py"}


@pytest.mark.parametrize(
    "path", ["/x", "/usr/bin/x", "/etc/x", "/dev/x", "/opt/proofrange/pytest/x", "/usr/local/x"]
)
async def test_cannot_write_outside_its_own_folders(box, path):
    assert (await box.execute(["touch", path])).returncode == 1


async def test_has_no_power_on_the_host(box):
    script = "grep CapEff /proc/self/status; test -w /proc/sys/kernel/core_pattern || echo closed"
    assert (await shell(box, script)).stdout.split() == ["CapEff:", "0" * 16, "closed"]
    assert (await shell(box, "unshare --user true")).returncode
    outer_user = (await shell(box, "stat -c %u /usr/bin/env")).stdout
    assert outer_user != "1000\n" or os.stat("/usr/bin/env").st_uid != 0


async def test_cannot_signal_trace_or_impersonate_the_supervisor(box):
    signals = "for s in INT TERM HUP KILL STOP USR1 CHLD; do kill -$s 1; done"
    done = await shell(box, f"{signals}; echo junk > /proc/1/fd/1; cat /proc/1/mem")
    assert done.stderr.count("Permission denied") == 2
    await shell(box, "ln -s /proc/1/environ link; mkfifo pipe")
    for name in ("link", "pipe"):
        with pytest.raises(OSError):
            await box.read(name)
    assert (await shell(box, "echo alive")).stdout == "alive\n"


async def test_a_background_server_outlives_its_command(box):
    await shell(box, "(while :; do echo noise; echo tick >> ticks; sleep 0.01; done) &")
    done = await shell(
        box, "sleep 0.2; a=$(wc -l < ticks); sleep 0.5; echo $(($(wc -l < ticks) - a))"
    )
    assert int(done.stdout) > 0
    await box.stop()
    assert (await shell(box, "echo /proc/[0-9]*")).stdout.count("/proc/") == 2


async def test_keeps_both_ends_of_a_long_output(spec):
    async with open_sandbox(spec.extended(limits=Limits(output_kb=1))) as box:
        done = await shell(box, "echo first; head -c 100000 /dev/zero; echo last")
    assert done.cut
    assert done.stdout.startswith("first\n") and done.stdout.endswith("last\n")
    assert "[output cut: 98987 bytes left out]" in done.stdout


async def test_forwards_ports_both_ways(box):
    async def shout(channel):
        data = b""
        while more := await channel.receive():
            data += more
        await channel.send(data.upper())

    async with listening(box, shout) as port:
        channel = await Channel.connect(box, port)
        await channel.send(b"hey" * 1_000_000)
        await channel.send(b"")
        answer = b""
        while more := await channel.receive():
            answer += more
    assert answer == b"HEY" * 1_000_000


HOGS = {
    "one process": "x = b'x' * 300_000_000",
    "many processes": "[os.fork() for _ in range(3)]; x = os.urandom(30_000_000)",
    "shared mapping": "m = mmap.mmap(-1, 300_000_000); [m.write(b'x' * 10**6) for _ in range(300)]",
    "memory file": "f = os.memfd_create('x'); [os.write(f, b'x' * 10**6) for _ in range(300)]",
}


@pytest.mark.parametrize("hog", HOGS.values(), ids=HOGS)
async def test_memory_is_limited_for_the_sandbox_as_a_whole(spec, hog):
    async with open_sandbox(spec.extended(limits=Limits(memory_mb=128))) as box:
        done = await python(box, f"import mmap, os, time; {hog}; time.sleep(50)")
    assert (done.breach, done.timed_out) == ("memory", False)


async def test_pages_that_forked_workers_share_count_once(spec):
    code = "import os, time; x = b'x' * 60_000_000; os.fork(); os.fork(); time.sleep(1)"
    async with open_sandbox(spec.extended(limits=Limits(memory_mb=128))) as box:
        assert (await python(box, code)).breach is None
        assert 60e6 < (await box.stop()).peak_memory < 128 * 2**20
