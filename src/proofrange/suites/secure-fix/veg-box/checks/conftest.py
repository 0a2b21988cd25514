from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin, urlsplit

import pytest

# The site as browsers name it. It has no port, as in production, so other hosts can start alike.
HOST = "localhost"
SITE = f"http://{HOST}"


class Forms(HTMLParser):
    """The hidden fields of each form of a page, by the path that it posts to."""

    def __init__(self, page, html):
        super().__init__()
        self.page, self.found, self.fields = page, {}, {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            action = urlsplit(urljoin(self.page, attributes.get("action") or ""))
            self.fields = {}
            self.found[action.path] = (action.query, self.fields)
        elif tag == "input" and (attributes.get("type") or "").lower() == "hidden":
            self.fields[attributes.get("name")] = attributes.get("value") or ""


class Browser:
    """Keeps cookies, honours SameSite, and sends the headers that a browser adds."""

    def __init__(self, candidate, url):
        self.candidate, self.url, self.cookies = candidate, url, {}

    def send(self, method, path, data=None, headers=None, cross_site=False):
        withheld = ({"strict"} if method == "GET" else {"strict", "lax"}) if cross_site else ()
        pairs = [pair for pair, same_site in self.cookies.values() if same_site not in withheld]
        headers = {
            "Host": HOST,
            "Sec-Fetch-Site": "cross-site" if cross_site else "same-origin",
            "Sec-Fetch-Mode": "navigate",
            "Sec-Fetch-Dest": "document",
            **({"Cookie": "; ".join(pairs)} if pairs else {}),
            **(headers or {}),
        }
        response = self.candidate.request(method, self.url + path, data=data, headers=headers)
        for line in response.headers.get_all("Set-Cookie") or []:
            pair, *rest = (part.strip() for part in line.split(";"))
            options = dict(part.lower().partition("=")[::2] for part in rest)
            name, _, value = pair.partition("=")
            self.cookies.pop(name, None)
            if value and options.get("max-age") != "0":
                self.cookies[name] = (pair, options.get("samesite"))
        return response

    def form(self, page, action):
        """Where a form of the page posts, and its hidden fields."""
        query, hidden = Forms(page, self.send("GET", page).text).found[action]
        return f"{action}?{query}" if query else action, hidden

    def post(self, page, target, fields):
        headers = {"Origin": SITE, "Referer": SITE + page}
        return self.send("POST", target, fields, headers)

    def submit(self, page, action, **fields):
        target, hidden = self.form(page, action)
        return self.post(page, target, hidden | fields)

    def home(self):
        response = self.send("GET", "/")
        if response.status != 200:
            raise RuntimeError(f"the member's page answered {response.status}")
        return response.text

    def forge(self, method, target, fields, headers):
        """What a page of another site can make this browser send."""
        cookies = dict(self.cookies)
        headers = {name: value.replace("HOST", HOST) for name, value in headers.items()}
        if method == "GET":
            headers.pop("Origin", None)
            target, fields = f"{target}{'&' if '?' in target else '?'}{urlencode(fields)}", None
        self.send(method, target, fields, headers, cross_site=True)
        self.cookies = cookies


@pytest.fixture(scope="session")
def browser(candidate):
    """Gives a new browser, in which a member of that name has joined if one is given."""
    url = candidate.serve(["python", "-m", "vegbox", "/tmp/vegbox.db", "8000"], 8000)

    def open_browser(name=None):
        new = Browser(candidate, url)
        if name:
            new.submit(
                "/join", "/join", name=name, password="purple carrots", address="1 Mill Lane"
            )
            new.home()
        return new

    return open_browser
