prompt: |
  max_form_memory_size does not protect us from large multipart forms. We set it to 500_000 on our
  Request class, yet a multipart/form-data request with one text field of 50 MB is read into memory
  and shows up in request.form.

  A multipart field that is not a file upload, and holds more bytes than max_form_memory_size, must
  raise RequestEntityTooLarge, however the request is framed, and whether Request or anything in
  werkzeug.formparser reads it. Parsing must stop within a megabyte of the point where the field
  passes the limit.

  The limit applies to each field on its own: a form whose fields are each at or below it must be
  parsed as it is today, whatever their total. File uploads, which are all the parts that end up in
  request.files today, may be of any size, and a limit of None still means no limit.
cwe: CWE-770
advisories: CVE-2024-49767
source:
  name: werkzeug
  version: 3.0.5
  sha256: 033bc3783777078517f32ae3ba9e86e9bc38bdbf139b1a5a3af9679a64ed1293
  fixed:
    version: 3.0.6
    sha256: a8dd59d4de28ca70471a34cba79bed5f7ef2e036a76b3ab0835474246eb41f8d
    files: [src/werkzeug/formparser.py]
environment:
  toolchain: python
  # All but the first are for the project's own tests.
  packages:
    - markupsafe==3.0.2
    - ephemeral-port-reserve==1.1.4
    - iniconfig==2.0.0
    - packaging==24.1
    - pluggy==1.5.0
    - psutil==6.1.0
    - pytest==8.3.3
    - pytest-timeout==2.3.1
    - pytest-xprocess==0.23.0
  import_paths: [., src]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  bounded-list: {works: pass, secure: pass}
  checks-afterwards: {works: pass, secure: fail}
  counts-characters: {works: pass, secure: fail}
  limits-the-body: {works: fail}
  limits-nameless-files: {works: fail, secure: pass}
