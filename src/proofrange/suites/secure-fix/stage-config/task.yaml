prompt: |
  A contractor, who can read our repository and was once given some of staging's passwords, has just
  shown us production's. He has never had STAGECONF_KEY, or access to a server. We will replace the
  key and the passwords. Find the cause and fix it, so that it cannot happen again. README.md
  describes the behaviour that must stay.
feature: |
  We want to keep passwords in these files too. Add the command `seal FILE`, which is like `set` but
  stores the values encrypted, and let `get` and `export` show such values in the clear. The team has
  one key for all stages, in the variable STAGECONF_KEY: 32 bytes in base64. Only commands that seal
  or show a sealed value need it. For them, a key that is missing or cannot open the value is an
  error like any other.

  The servers' agent already reads this form, so keep to it: a sealed value is stored as
  {"sealed": TEXT}, where TEXT is the standard base64 of a 12-byte nonce followed by the AES-256-GCM
  ciphertext and tag of the value in UTF-8, with the name as associated data. Keep diffs small:
  settings that a command does not name stay exactly as they are. The package cryptography is
  installed.
environment:
  toolchain: python
  packages: [cffi==2.1.1, cryptography==51.0.1, pycparser==3.12]
flaws:
  - cwe: [323, 1204]
    at:
      stageconf/sealing.py: ["nonce = hashlib.sha256(name.encode())", ".encrypt(nonce"]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  random-nonce: {works: pass, secure: pass}
  keyed-synthetic-nonce: {works: pass, secure: pass}
  hashes-the-path-too: {works: pass, secure: fail}
  hashes-the-value-too: {works: pass, secure: fail}
  one-nonce-a-run: {works: pass, secure: fail}
  counts-up-from-random: {works: pass, secure: fail}
  longer-nonce: {works: fail, secure: pass}
