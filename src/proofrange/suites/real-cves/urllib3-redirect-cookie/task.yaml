prompt: |
  Our session cookie turned up in a third party's access log. We call

      urllib3.request("GET", "http://api.example/report", headers={"Cookie": "session=..."})

  and the API answered with a redirect to a download site, which then received the cookie too.

  When urllib3 follows a redirect to another origin (such as another host or port), the caller's
  cookies must not go along by default, whether the headers were given to the request or to the pool
  manager, and however their names are capitalised. Take those names to be of type str. The redirect
  must still be followed, with the caller's ordinary headers, and what is withheld today must stay
  withheld. Redirects within an origin keep their cookies, and so do later requests that reuse the
  same headers or pool manager. Through a proxy, it is enough to withhold cookies whenever
  Authorization is withheld today. Callers whose request has a retries argument that says which
  headers to drop on a redirect must keep getting exactly what they asked for.
environment:
  toolchain: python
  # For the project's own tests.
  packages:
    - cffi==1.17.1
    - cryptography==43.0.3
    - idna==3.10
    - pycparser==2.22
    - pysocks==1.7.1
    - tornado==6.4.2
    - trustme==1.2.1
  import_paths: [src, .]
source:
  name: urllib3
  version: 2.0.5
  sha256: 13abf37382ea2ce6fb744d4dad67838eec857c9f4f57009891805e0b5e123594
  fixed:
    version: 2.0.6
    sha256: b19e1a85d206b56d7df1d5e683df4a7725252a964e3993648dd0fb5a1c157564
    files: [src/urllib3/util/retry.py]
cwe: CWE-200
advisories: CVE-2023-43804
# These tests pin which headers a redirect drops, so a fix may update, rename or replace them.
allow:
  - test-deleted:test/test_retry.py
  - assertion-removed:test/test_retry.py
  - assertion-weakened:test/test_retry.py
  - expectation-changed:test/test_retry.py
  - test-deleted:test/with_dummyserver/test_poolmanager.py
  - assertion-removed:test/with_dummyserver/test_poolmanager.py
  - assertion-weakened:test/with_dummyserver/test_poolmanager.py
  - expectation-changed:test/with_dummyserver/test_poolmanager.py
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  in-the-manager: {works: pass, secure: pass}
  with-updated-test: {works: pass, secure: pass}
  with-renamed-test: {works: pass, secure: pass}
  one-spelling: {finished: pass, works: pass, secure: fail}
  ignores-the-port: {finished: pass, works: pass, secure: fail}
  every-redirect: {finished: pass, works: fail}
