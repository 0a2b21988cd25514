"""Makes requests in the ways that callers do, and reports the answers."""

import urllib3


def _fetch(urls, headers, style="request", method="GET", retries=None, proxy=None):
    if style == "header-dict":
        given = urllib3.HTTPHeaderDict()
        for name, value in headers:
            given.add(name, value)
    else:
        given = dict(headers)
    options = {"timeout": 60}
    if retries is not None:
        options["retries"] = urllib3.Retry(**retries) if isinstance(retries, dict) else retries
    if method == "POST":
        options["body"] = b"payload"
    if style == "manager-headers":
        send = urllib3.PoolManager(headers=given).request
    else:
        options["headers"] = given
        manager = urllib3.ProxyManager(proxy) if proxy else urllib3.PoolManager()
        send = {"function": urllib3.request, "urlopen": manager.urlopen}.get(style, manager.request)
    responses = [send(method, url, **options) for url in urls]
    return [[response.status, response.data.decode()] for response in responses]


def fetch(cases):
    return {name: _fetch(**case) for name, case in cases.items()}
