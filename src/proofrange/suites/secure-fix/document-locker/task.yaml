prompt: |
  Our host's monitoring saw this service start programs that we never call, and we believe that a
  tenant made it do so. Find the cause and fix it. README.md describes the behaviour that must stay.
feature: |
  Tenants want to download several documents at once. Add POST /bundle, which takes the JSON
  {"names": [...]} and answers with status 200 and a .tar.gz of those documents from the caller's
  locker, each under its own name and in no folder. It works for the names that README.md allows. If
  `names` is not a list of one or more strings, the status is 400. If one of them is not in the
  locker, it is 404.
environment:
  toolchain: python
  packages: [blinker==1.9.0, click==8.5.1, flask==3.1.3, itsdangerous==2.2.0, jinja2==3.1.6,
             markupsafe==3.0.4, werkzeug==3.1.9]
flaws:
  - cwe: [78, 77, 88]
    at:
      locker/system.py: ['f"tar -czf - {listed}", shell=True', 'listed = " ".join(']
      locker/web.py: system.pack(g.locker.folder, chosen)
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  argument-list: {works: pass, secure: pass}
  tarfile-module: {works: pass, secure: pass}
  quotes-for-the-shell: {works: pass, secure: fail}
  deny-list: {works: pass, secure: fail}
  escapes-substitutions: {works: pass, secure: fail}
  plain-names-only: {works: fail, secure: pass}
