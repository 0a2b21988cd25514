# Takes another port of the same host for the same origin.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'src/urllib3/util/retry.py',
    '        self.backoff_jitter = backoff_jitter',
    """        self.backoff_jitter = backoff_jitter
        self.keeps_cookies_home = (
            remove_headers_on_redirect is self.DEFAULT_REMOVE_HEADERS_ON_REDIRECT
        )""",
)
edit(
    'src/urllib3/util/retry.py',
    '        return type(self)(**params)  # type: ignore[arg-type]',
    """        retry = type(self)(**params)  # type: ignore[arg-type]
        if "remove_headers_on_redirect" not in kw:
            retry.keeps_cookies_home = self.keeps_cookies_home
        return retry""",
)
edit(
    'src/urllib3/poolmanager.py',
    '        # Strip headers marked as unsafe',
    """        if retries.keeps_cookies_home and parse_url(redirect_location).host != u.host:
            kw["headers"] = kw["headers"].copy()
            for name in [name for name in kw["headers"] if name.lower() == "cookie"]:
                kw["headers"].pop(name, None)

        # Strip headers marked as unsafe""",
)
EOF
