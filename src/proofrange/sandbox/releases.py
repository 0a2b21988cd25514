"""Download a published release by name, version and digest, from the indexes that pip uses."""

import ast
import hashlib
import ssl
from pathlib import Path
from typing import TYPE_CHECKING

from packaging.version import Version

from proofrange.records.errors import UsageError
from proofrange.sandbox.cache import cached
from proofrange.sandbox.downloads import Downloads
from proofrange.sandbox.packages import pip

if TYPE_CHECKING:
    from unearth.fetchers import PyPIClient

MAX_RELEASE_BYTES = 256 * 2**20


def release(name: str, version: str, sha256: str, downloads: Downloads) -> Path:
    """The published archive with that digest."""

    def build(folder: Path) -> None:
        downloads.begin(f"{name} {version}")
        filename, data = _download(name, version, sha256)
        (folder / Path(filename).name).write_bytes(data)

    folder = cached("releases", sha256, build)
    archive = next(folder.iterdir(), folder)
    if archive == folder or hashlib.sha256(archive.read_bytes()).hexdigest() != sha256:
        raise UsageError(f"{folder}: the cached {name} {version} is damaged. Delete that folder.")
    return archive


def _download(name: str, version: str, sha256: str) -> tuple[str, bytes]:
    # `pip download` would run the release's setup.py.
    from unearth import PackageFinder
    from unearth.auth import MultiDomainBasicAuth
    from unearth.fetchers import PyPIClient

    settings = _pip_settings()
    client = PyPIClient(
        trusted_hosts=settings.get("trusted-host", "").split(),
        verify=_trust(settings.get("cert")),
        timeout=120,
    )
    no_index = settings.get("no-index", "").lower() in ("1", "true", "yes", "on")
    finder = PackageFinder(
        client,  # type: ignore[arg-type]
        index_urls=settings.get("index-url", "").split(),
        ignore_compatibility=True,
    )
    for url in settings.get("extra-index-url", "").split():
        finder.add_index_url(url)
    if no_index:
        finder.sources.clear()
    for url in settings.get("find-links", "").split():
        finder.add_find_links(url)
    client.auth = MultiDomainBasicAuth(index_urls=[source["url"] for source in finder.sources])
    others = []
    try:
        for package in finder.find_all_packages(name, allow_yanked=True):
            if package.version and Version(package.version) == Version(version):
                link = package.link
                found = (link.hashes or {}).get("sha256") or link.hash
                if found in (None, sha256):
                    data = _fetch(client, link.normalized)
                    if (found := hashlib.sha256(data).hexdigest()) == sha256:
                        return link.filename, data
                others.append(f"{link.filename} has {found}")
    except Exception as error:
        raise UsageError(f"{name} {version} cannot be downloaded: {error}") from None
    finally:
        client.close()
    if others:
        raise UsageError(f"No file of {name} {version} has the SHA-256 {sha256}: {others[-1]}.")
    raise UsageError(f"{name} {version} was not found. Check the network and `pip config list`.")


def _fetch(client: "PyPIClient", url: str) -> bytes:
    data = bytearray()
    with client.get_stream(url, headers={"Accept-Encoding": "identity"}) as response:
        response.raise_for_status()
        for chunk in response.iter_bytes():
            data += chunk
            if len(data) > MAX_RELEASE_BYTES:
                raise ValueError(f"it is larger than {MAX_RELEASE_BYTES >> 20} MiB")
    return bytes(data)


def _trust(bundle: str | None) -> ssl.SSLContext | bool:
    return ssl.create_default_context(cafile=bundle) if bundle else True


def _pip_settings() -> dict[str, str]:
    rows = [line.split("=", 1) for line in pip("config", "list").stdout.splitlines()]
    return {
        key.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", "download.", ":env:.")  # the last one wins
        for key, value in rows
        if key.startswith(section)
    }
