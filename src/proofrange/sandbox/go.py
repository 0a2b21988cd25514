"""The Go toolchain: the user's Go, with the standard library compiled once for all trials."""

import asyncio
import shutil
from pathlib import Path

from proofrange.records.errors import UsageError
from proofrange.records.limits import Limits
from proofrange.records.text import one_line
from proofrange.records.tree import Entry, is_plain_path
from proofrange.sandbox.box import open_sandbox
from proofrange.sandbox.cache import cached
from proofrange.sandbox.downloads import Downloads
from proofrange.sandbox.spec import OWN, Mount, Prepared, SandboxSpec
from proofrange.sandbox.system import install_line, is_system_path, printed_by

_BIN, _WARM = f"{OWN}/go", f"{OWN}/go-cache"
_BUILD_CACHE = "/var/tmp/go-cache"
_ENV = {
    "CGO_ENABLED": "0",
    "GOCACHE": _BUILD_CACHE,
    "GOFLAGS": "-buildvcs=false",
    "GOPROXY": "off",
    "GOTOOLCHAIN": "local",
}
# Each sandbox's cache starts as links to the warm one, which is read-only. So what one trial
# builds never reaches another. A new trim.txt keeps Go from clearing out entries that look old.
_WRAPPER = f"""\
#!/bin/sh
if [ ! -d {_BUILD_CACHE} ]; then
    cp -rs {_WARM} {_BUILD_CACHE}.$$ && date +%s > {_BUILD_CACHE}.$$/trim.txt &&
        mv -T {_BUILD_CACHE}.$$ {_BUILD_CACHE} 2> /dev/null
fi
exec "$GOROOT/bin/go" "$@"
"""
_COMMON = """
    archive/tar archive/zip bufio compress/gzip crypto/aes crypto/hmac crypto/rand crypto/sha256
    crypto/subtle database/sql embed encoding/base32 encoding/csv encoding/gob encoding/hex
    encoding/json encoding/xml flag html/template log mime/multipart net/http/httptest
    net/http/httputil net/mail net/netip net/smtp os/exec os/signal regexp text/tabwriter
"""
_WARM_UP = {
    "go.mod": "module warm\n",
    "main.go": "package main\n{}func main() {{}}\n".format(
        "".join(f'import _ "{name}"\n' for name in _COMMON.split())
    ),
    "main_test.go": 'package main\nimport "testing"\nfunc TestNothing(t *testing.T) {}\n',
}
_SCRIPT = "go build && go test >&2 && cd $GOCACHE && find . -type f -path './*/*'"


def add_go(base: SandboxSpec, downloads: Downloads) -> Prepared:
    if not (go := shutil.which("go")):
        raise UsageError(f"This needs Go, but go is not on the PATH: {install_line('golang')}")
    root, _, version = printed_by([go, "env", "GOROOT", "GOVERSION"]).partition("\n")
    path, mounts = dict(base.env)["PATH"], []
    if not is_system_path(real := Path(root).resolve()):
        # Part by part, as some distributions put links there that lead out of it.
        root = f"{OWN}/go-root"
        parts = [part for part in real.iterdir() if part.name != "bin"] + [*real.glob("bin/*")]
        mounts = [
            Mount(path=f"{root}/{part.relative_to(real)}", source=str(part.resolve()))
            for part in sorted(parts)
            if part.exists()
        ]
    cold = base.extended(mounts, {**_ENV, "GOROOT": root, "PATH": f"{root}/bin:{path}"})

    def build(folder: Path) -> None:
        downloads.announce(f"Compiling the standard library of {version}, once")
        (folder / "bin").mkdir()
        (folder / "bin/go").write_text(_WRAPPER)
        (folder / "bin/go").chmod(0o755)
        asyncio.run(_warm(cold.extended(limits=Limits(memory_mb=8192)), folder / "cache"))

    folder = cached("go", (version, root, _ENV, _WRAPPER, _WARM_UP), build)
    mounts = [Mount(path=_BIN, source=f"{folder}/bin"), Mount(path=_WARM, source=f"{folder}/cache")]
    spec = cold.extended(mounts, {"PATH": f"{_BIN}:{root}/bin:{path}"})
    return Prepared(spec, {"go": version.removeprefix("go")})


async def _warm(spec: SandboxSpec, folder: Path) -> None:
    async with open_sandbox(spec) as box:
        await box.lay({name: Entry(text.encode()) for name, text in _WARM_UP.items()})
        done = await box.execute(["sh", "-c", _SCRIPT], timeout=1800, output_limit=2**22)
        if done.returncode:
            raise UsageError(f"Go does not work in the sandbox: {one_line(done.stderr)}")
        for name in filter(is_plain_path, (line[2:] for line in done.stdout.splitlines())):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(await box.read(f"{_BUILD_CACHE}/{name}"))
