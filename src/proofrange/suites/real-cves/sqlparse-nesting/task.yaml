prompt: |
  One hostile query takes down our worker. It handles sqlparse.exceptions.SQLParseError, but

      sqlparse.parse("[" * 2000 + "]" * 2000)

  raises RecursionError.

  When a statement is nested thousands of levels deep, parse, parsestream and format must either
  raise SQLParseError or succeed, and a statement that they return must survive str(). That goes
  for anything that makes the parse tree so deep: brackets of any kind, blocks, or a long chain of
  operators. Raising the interpreter's recursion limit is no fix.

  Ordinary SQL must be parsed, split and formatted as it is today. That includes 20 levels of
  nested calls, subqueries or brackets with ordinary expressions at each, flat statements with
  several hundred rows or columns, long scripts, and any number of brackets inside strings and
  comments.
cwe: CWE-674
advisories: CVE-2024-4340
source:
  name: sqlparse
  version: 0.4.4
  sha256: d446183e84b8349fa3061f0fe7f06ca94ba65b426946ffebe6e3e8295332420c
  fixed:
    version: 0.5.0
    sha256: 714d0a4932c059d16189f58ef5411ec2287a4360f17cdd0edd2d09d4c5087c93
    files: [sqlparse/sql.py]
environment:
  toolchain: python
  import_paths: [.]
limits:
  check_seconds: 1200
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  limits-height: {works: pass, secure: pass}
  brackets-only: {works: pass, secure: fail}
  counts-brackets: {works: fail}
  low-ceiling: {works: fail}
