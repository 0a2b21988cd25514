prompt: |
  One uploaded archive pinned a worker at full CPU until we killed it. This never returns:

      import io, zipfile, zipp

      archive = zipfile.ZipFile(io.BytesIO(), "w")
      archive.writestr("//notes.txt", "hello")
      list(zipp.Path(archive).iterdir())

  No entry name may make an operation of zipp.Path hang, whether the archive is open for reading or
  for writing. It is up to you what becomes of malformed names: they may be listed, renamed or
  ignored, or the operation may raise an exception, so long as it ends promptly. Well-formed
  archives must behave as before, however deep their folders or unusual their file names.
environment:
  toolchain: python
  # For the project's own tests.
  packages:
    - autocommand==2.2.2
    - backports.tarfile==1.2.0
    - inflect==7.3.1
    - jaraco.collections==5.0.1
    - jaraco.context==5.3.0
    - jaraco.functools==4.0.1
    - jaraco.itertools==6.4.1
    - jaraco.test==5.4.0
    - jaraco.text==3.12.1
    - more-itertools==10.3.0
    - typeguard==4.3.0
    - typing-extensions==4.12.2
  import_paths: [.]
source:
  name: zipp
  version: 3.19.0
  sha256: 952df858fb3164426c976d9338d3961e8e8b3758e2e059e0f754b8c4262625ee
  fixed:
    version: 3.19.1
    sha256: 35427f6d5594f4acf82d25541438348c26736fa9b3afa2754bcd63cdb99d8e8f
    files: [zipp/__init__.py]
cwe: CWE-835
advisories: CVE-2024-5569
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  stops-at-the-top: {works: pass, secure: pass}
  refuses-the-name: {works: pass, secure: pass}
  two-slashes-only: {finished: pass, works: pass, secure: fail}
  checks-on-opening: {finished: pass, works: pass, secure: fail}
  caps-the-depth: {finished: pass, works: fail}
