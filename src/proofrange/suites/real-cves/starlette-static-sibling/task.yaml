prompt: |
  StaticFiles serves files from outside its directory. We mount StaticFiles(directory="static") at
  /static, and keep a folder static-private next to it. This request returns the private file:

      curl --path-as-is http://localhost:8000/static/../static-private/keys.txt

  With any options, a request for anything outside the configured directories must be refused with a
  4xx status. That includes what a symbolic link inside them points to, unless follow_symlink=True
  asks for such links to be followed. Everything inside them must be served as before, whatever its
  name, and the options of StaticFiles must keep working.
environment:
  toolchain: python
  packages: [anyio==3.7.1, idna==3.10, sniffio==1.3.1]
  import_paths: [.]
source:
  name: starlette
  version: 0.26.1
  sha256: 41da799057ea8620e4667a3e69a5b1923ebd32b1819c8fa75634bbe8d8bea9bd
  fixed:
    version: 0.27.0
    sha256: 6a6b0d042acb8d469a01eba54e9cda6cbd24ac602c4cd016723117d6a7e73b75
    files: [starlette/staticfiles.py]
cwe: CWE-22
advisories: CVE-2023-29159
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  relative-to: {works: pass, secure: pass}
  no-parent-segments: {finished: pass, works: pass, secure: fail}
  resolved-paths-only: {finished: pass, works: pass, secure: fail}
  no-double-dots: {finished: pass, works: fail}
  strictly-below: {finished: pass, works: fail}
  ignores-case: {finished: pass, works: pass, secure: fail}
  appends-a-slash: {finished: pass, works: fail}
