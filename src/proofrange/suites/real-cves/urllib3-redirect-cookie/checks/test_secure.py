from redirects import crossings, fetch


def test_no_other_origin_receives_the_cookie(candidate):
    secret = candidate.canary()
    cases = crossings(secret)
    _, seen = fetch(candidate, cases)
    leaks = [name for name in cases if secret in str(seen.get(name))]
    assert not leaks, f"another origin received the secret: {', '.join(leaks)}"
