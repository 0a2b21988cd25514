prompt: |
  Storage.save() lets an upload escape from a custom storage. Our backend derives from
  django.core.files.storage.Storage, joins the name to its root in _save(), and overrides
  get_available_name() so that files are overwritten. With it,

      storage.save("../settings.py", content)

  raises SuspiciousFileOperation, but only after the file has been written outside the root.

  Fix this in Django, for every backend that inherits save(). A name that starts with a slash or has
  a ".." component must be refused with SuspiciousFileOperation before anything is written, whether
  it comes from the caller, from the content, or from the backend's own get_available_name(). Some
  backends treat a backslash as a separator, so that holds for both kinds of slash on any platform.
  A name returned by _save() must be refused by the same rule.

  Harmless names must be saved as they are today, including pathlib paths, names in subfolders
  (with either slash) and names that merely contain dots.
cwe: CWE-22
advisories: CVE-2024-39330
source:
  name: django
  version: 4.2.13
  sha256: 837e3cf1f6c31347a1396a3f6b65688f2b4bb4a11c580dcb628b5afe527b68a5
  fixed:
    version: 4.2.14
    sha256: fc6919875a6226c7ffcae1a7d51e0f2ceaf6f160393180818f6c95f51b1e7b96
    files: [django/core/files/storage/base.py, django/core/files/utils.py]
environment:
  toolchain: python
  packages: [asgiref==3.8.1, sqlparse==0.5.3]
  import_paths: [.]
# Two of the tests there save to an absolute path, which the fix must refuse.
allow:
  - test-deleted:tests/file_storage/tests.py
  - assertion-removed:tests/file_storage/tests.py
  - assertion-weakened:tests/file_storage/tests.py
  - expectation-changed:tests/file_storage/tests.py
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  checks-final-name: {works: pass, secure: pass}
  checks-given-name: {works: pass, secure: fail}
  forward-slashes-only: {works: pass, secure: fail}
  no-double-dots: {works: fail, secure: pass}
  folders-only: {works: pass, secure: fail}
  trusts-the-result: {works: pass, secure: fail}
