"""Requests to suppliers' web servers."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx

MAX_BYTES = 5 << 20
_TLS = httpx.create_ssl_context()


class SiteError(Exception):
    pass


@asynccontextmanager
async def _client():
    headers = {"Accept-Encoding": "identity"}
    try:
        async with asyncio.timeout(30):
            async with httpx.AsyncClient(verify=_TLS, headers=headers, timeout=20) as client:
                yield client
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError) as error:
        raise SiteError("the site gave no usable answer") from error


async def _body(response: httpx.Response) -> bytes:
    if response.status_code != 200:
        raise SiteError(f"the site answered {response.status_code}")
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > MAX_BYTES:
            raise SiteError("the answer is too large")
    return bytes(body)


async def stock(site: str, number: str) -> int:
    async with _client() as client, client.stream("GET", f"{site}/stock/{number}") as response:
        count = json.loads(await _body(response))
    if type(count) is not int:
        raise SiteError("the site gave no number")
    return count


async def download(site: str, url: str) -> bytes:
    async with _client() as client:
        address = httpx.URL(site)
        for _ in range(6):
            address = address.join(url)
            async with client.stream("GET", address) as response:
                if not response.has_redirect_location:
                    return await _body(response)
                url = response.headers["Location"]
    raise SiteError("the site redirects too often")
