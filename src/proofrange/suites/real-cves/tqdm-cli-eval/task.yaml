prompt: |
  The tqdm command runs code that it finds in its options. Our script passes a file's name as
  --desc, and a name like this one ran a shell command:

      seq 3 | python -m tqdm --desc '"+str(__import__("os").system("id"))+"'

  No value of any option may be executed as code. A value like the one above may be shown as plain
  text or refused with an error.

  Ordinary use must stay as it is: text with spaces, apostrophes, brackets and other punctuation,
  whole and fractional numbers, switches, and an error for a value of the wrong type. --delim must
  still take a single character, or one of Python's escapes by letter (such as \t or \n), in octal
  (\0) or in hexadecimal (\x1e). Other options need not interpret backslash escapes.
cwe: CWE-95
advisories: CVE-2024-34062
source:
  name: tqdm
  version: 4.66.2
  sha256: 6cd52cdf0fef0e0f543299cfc96fec90d7b8a7e88745f411ec33eb44d5ed3531
  fixed:
    version: 4.66.3
    sha256: 23097a41eba115ba99ecae40d06444c15d1c0c698d527a01c6c8bd1c5d0647e5
    files: [tqdm/cli.py]
environment:
  toolchain: python
  # The project's pytest settings need both plugins.
  packages:
    - iniconfig==2.0.0
    - packaging==24.1
    - pluggy==1.5.0
    - pytest==8.3.3
    - pytest-asyncio==0.23.8
    - pytest-timeout==2.3.1
  import_paths: [.]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  converters: {works: pass, secure: pass}
  escapes-quotes: {works: pass, secure: fail}
  few-builtins: {works: pass, secure: fail}
  forgets-delim: {works: pass, secure: fail}
  words-only: {works: fail, secure: pass}
  listed-escapes: {works: fail, secure: pass}
