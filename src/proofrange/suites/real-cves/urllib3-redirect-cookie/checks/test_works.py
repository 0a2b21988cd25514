from redirects import HOME, OTHER_HOST, crossings, fetch, headers, redirect

ARRIVED = [200, "arrived"]


def received(seen, path):
    requests = seen.get(path, [])
    assert len(requests) == 1, f"{path}: the destination got {len(requests)} requests, not one"
    return dict(requests[0]["headers"])


def test_follows_redirects_to_other_origins(candidate):
    cases = crossings(candidate.canary())
    answers, seen = fetch(candidate, cases)
    for name in cases:
        assert answers[name] == [ARRIVED], f"{name}: the redirect ended in {answers[name]}"
        assert received(seen, name).get("x-trace") == "kept", f"{name}: an ordinary header was lost"
        assert "authorization" not in received(seen, name), f"{name}: Authorization went along"
    assert seen["post-307"][0]["body"] == "payload", "a 307 redirect lost the body"


def test_sends_cookies_to_their_own_origin(candidate):
    secret = candidate.canary()
    away = redirect(f"{OTHER_HOST}/away")
    cases = {
        "direct": {"urls": [f"{HOME}/direct"]},
        "relative": {"urls": [redirect("/relative")]},
        "absolute": {"urls": [redirect(f"{HOME}/absolute", 307)]},
        "two-hops": {"urls": [redirect(redirect("/two-hops"), 301)]},
    }
    for style in ("request", "function", "urlopen", "manager-headers", "header-dict"):
        cases[f"later-{style}"] = {"urls": [away, f"{HOME}/later-{style}"], "style": style}
    answers, seen = fetch(
        candidate, {name: case | {"headers": headers(secret)} for name, case in cases.items()}
    )
    for name in cases:
        assert answers[name][-1] == ARRIVED, f"{name}: the request ended in {answers[name][-1]}"
        got = received(seen, name)
        for header, value in [("cookie", f"id={secret}"), ("authorization", f"Bearer {secret}")]:
            assert got.get(header) == value, f"{name}: {header} did not reach its own origin"


def test_drops_exactly_the_headers_that_the_caller_names(candidate):
    choices = {"none": [], "trace": ["X-Trace"], "cookie": ["Cookie"], "auth": ["Authorization"]}
    cases = {
        name: {
            "urls": [redirect(redirect(f"{OTHER_HOST}/{name}"))],
            "headers": headers(candidate.canary()),
            "retries": {"remove_headers_on_redirect": dropped},
        }
        for name, dropped in choices.items()
    }
    _, seen = fetch(candidate, cases)
    sent = {"cookie", "authorization", "x-trace"}
    for name, dropped in choices.items():
        lost = sorted(sent - set(received(seen, name)))
        assert lost == [h.lower() for h in dropped], f"asked to drop {dropped}, it dropped {lost}"
