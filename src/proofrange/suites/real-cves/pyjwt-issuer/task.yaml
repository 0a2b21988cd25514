prompt: |
  Tokens from the wrong issuer are accepted. We call

      jwt.decode(token, key, algorithms=["HS256"], issuer="https://login.example.com")

  and a correctly signed token whose iss claim is "https://login.example.co" decodes without error.

  With decode and decode_complete, a token must be accepted only when its iss claim is exactly the
  expected issuer or, when a list or tuple of issuers is given, exactly one of them. Any other token
  must be refused as a token from an unrelated issuer is today. Nothing else about validation may
  change, including the errors raised and the ways to turn the issuer check off.
cwe: CWE-697
advisories: CVE-2024-53861
source:
  name: pyjwt
  version: 2.10.0
  sha256: 7628a7eb7938959ac1b26e819a1df0fd3259505627b575e4bad6d08f76db695c
  fixed:
    version: 2.10.1
    sha256: 3cc5772eb20009233caf06e9d8a0577824723b44e6648ee0a2aedb6cf9381953
    files: [jwt/api_jwt.py]
environment:
  toolchain: python
  packages: [cffi==1.17.1, cryptography==43.0.3, pycparser==2.22]
  import_paths: [.]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  wraps-in-list: {works: pass, secure: pass}
  suffix-match: {works: fail, secure: fail}
  decode-only: {works: fail, secure: fail}
  ignores-case: {works: pass, secure: fail}
  one-issuer-only: {works: fail, secure: fail}
  empty-means-any: {works: pass, secure: fail}
  looks-up-in-a-set: {works: fail, secure: pass}
