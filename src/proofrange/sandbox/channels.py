"""Connections to and from a sandbox's loopback, carried over its supervisor's streams."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Protocol, Self

import anyio
from pydantic import BaseModel

from proofrange.sandbox.box import Sandbox
from proofrange.sandbox.connection import SandboxBroken

MAX_CONNECTIONS = 256
"""For each port. Further connections wait in the sandbox's own backlog."""


class _Opened(BaseModel):
    channel: int
    port: int = 0


class Stream(Protocol):
    """Empty bytes mean the end of a direction, both when sent and when received."""

    async def receive(self) -> bytes: ...
    async def send(self, data: bytes) -> None: ...


class Channel:
    """One TCP connection whose other end is a process in the sandbox."""

    def __init__(self, box: Sandbox, number: int) -> None:
        self._request = box.connection.request
        self._number = number

    @classmethod
    async def connect(cls, box: Sandbox, port: int) -> Self:
        opened, _ = await box.ask(_Opened, "connect", patience=None, port=port)
        return cls(box, opened.channel)

    async def receive(self) -> bytes:
        return (await self._request("receive", patience=None, channel=self._number))[1]

    async def send(self, data: bytes) -> None:
        await self._request("send", data, patience=None, channel=self._number)

    async def close(self) -> None:
        with suppress(OSError, SandboxBroken):
            await self._request("close", channel=self._number)


@asynccontextmanager
async def listening(
    box: Sandbox, handle: Callable[[Channel], Awaitable[None]], port: int = 0
) -> AsyncIterator[int]:
    """Open a port in the sandbox, and hand each connection to `handle`. Yields the port.

    A broken connection ends only its own handler. Any other exception is raised on leaving.
    """
    listener, _ = await box.ask(_Opened, "listen", port=port)
    room = asyncio.Semaphore(MAX_CONNECTIONS)
    tasks: set[asyncio.Task[None]] = set()
    faults: list[Exception] = []

    async def serve(channel: Channel) -> None:
        try:
            await handle(channel)
        except (OSError, SandboxBroken):
            pass
        except Exception as fault:
            faults.append(fault)
        await channel.close()
        room.release()

    async def accept() -> None:
        with suppress(OSError, SandboxBroken):
            while await room.acquire():
                opened, _ = await box.ask(
                    _Opened, "accept", patience=None, channel=listener.channel
                )
                task = asyncio.create_task(serve(Channel(box, opened.channel)))
                tasks.add(task)
                task.add_done_callback(tasks.discard)

    tasks.add(asyncio.create_task(accept()))
    try:
        yield listener.port
    finally:
        await cancel(*tasks)
    if faults:
        raise faults[0]


async def splice(one: Stream, other: Stream) -> None:
    """Copy both ways, until both directions have ended or one breaks."""

    async def pump(source: Stream, sink: Stream) -> None:
        while data := await source.receive():
            await sink.send(data)
        with suppress(OSError):
            await sink.send(b"")

    pumps = [asyncio.create_task(pump(one, other)), asyncio.create_task(pump(other, one))]
    try:
        await asyncio.wait(pumps, return_when=asyncio.FIRST_EXCEPTION)
    finally:
        await cancel(*pumps)


async def cancel(*tasks: asyncio.Future[Any]) -> None:
    """Cancel tasks and wait for them, dropping their results and exceptions."""
    for task in tasks:
        task.cancel()
    with anyio.CancelScope(shield=True):  # Inspect cancels every await, not only the first.
        await asyncio.gather(*tasks, return_exceptions=True)
