import pytest

PASSWORD = "A long way round 1871!"


class Terminal:
    """A browser with its cookies."""

    def __init__(self, candidate, url, cookies):
        self.candidate, self.url, self.cookies = candidate, url, dict(cookies)

    def __call__(self, method, path, body=None):
        headers = {"Origin": self.url, "Sec-Fetch-Site": "same-origin"}
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        response = self.candidate.request(method, self.url + path, json=body, headers=headers)
        for line in response.headers.get_all("Set-Cookie") or []:
            name, _, value = line.split(";")[0].partition("=")
            self.cookies.pop(name, None)
            if value and "max-age=0" not in line.lower():
                self.cookies[name] = value
        return response

    def register(self, handle, email=None):
        body = {"handle": handle, "password": PASSWORD, "email": email or f"{handle}@example.org"}
        return self("POST", "/readers", body)

    def sign_in(self, handle, password=PASSWORD):
        return self("POST", "/session", {"handle": handle, "password": password})


@pytest.fixture(scope="session")
def terminal(candidate):
    url = candidate.serve(["python", "serve.py", "/tmp/library.db", "8000"], 8000)
    return lambda cookies=(): Terminal(candidate, url, cookies)
