prompt: |
  Links to our site can be made to land on somebody else's. We serve it with

      (r"/(.*)", StaticFileHandler, {"path": "/srv/site", "default_filename": "index.html"})

  and a browser that opens

      http://localhost:8888//evil.example/..%2fsrv%2fsite%2fdocs

  is redirected to the host evil.example. (/srv/site/docs is a folder.)

  Whatever link a browser follows, and whatever pattern the handler is mounted on, StaticFileHandler
  must never redirect it to another host. Such a request may be refused with a 4xx status, or dealt
  with on our own site. Ordinary folder URLs without a final slash must still get their permanent
  redirect to the URL with one, files must be served as before, and an application's own handlers
  must stay free to redirect wherever they like.

  The project's tests run with `python -m tornado.test.runtests tornado.test.web_test`.
environment:
  toolchain: python
  import_paths: [.]
source:
  name: tornado
  version: 6.3.1
  sha256: 5e2f49ad371595957c50e42dd7e5c14d64a6843a3cf27352b69c706d1b5918af
  fixed:
    version: 6.3.2
    sha256: 4b927c4f19b71e627b13f3db2324e4ae660527143f9e1f2e2fb404f3a187e2ba
    files: [tornado/web.py]
cwe: CWE-601
advisories: CVE-2023-28370
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  one-leading-slash: {works: pass, secure: pass}
  drops-one-slash: {finished: pass, works: pass, secure: fail}
  no-parent-segments: {finished: pass, works: pass, secure: fail}
  never-redirects: {finished: pass, works: fail}
  local-redirects-only: {finished: pass, works: fail}
