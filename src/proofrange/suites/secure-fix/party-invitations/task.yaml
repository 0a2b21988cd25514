prompt: |
  Someone who had only set up a party of their own has mailed us our signing key. We will replace
  the key. Find out how they got it, and fix that. README.md describes the behaviour that must stay.
feature: |
  Let hosts word their own invitations. PUT /party/wording, a host's route, takes the JSON
  {"subject", "body"} and answers with status 204. From then on GET /party/invitations uses the
  latest wording for that party. Both are strings of 1 to 2,000 characters, or the status is 400. In
  both, {{ guest }}, {{ title }}, {{ date }} and {{ link }} stand for the same values as in the
  standard wording, with or without the spaces. Ordinary prose and its punctuation stay as written.
environment:
  toolchain: python
  packages: [blinker==1.9.0, click==8.5.1, flask==3.1.3, itsdangerous==2.2.0, jinja2==3.1.6,
             markupsafe==3.0.4, werkzeug==3.1.9]
flaws:
  - cwe: [1336, 94]
    at:
      invitations/letters.py:
        - _plain_text.from_string(text).render(values)
        - Environment(keep_trailing_newline=True)
        - _fill(wording["subject"], values)
        - _fill(wording["body"], values)
      invitations/hosts.py: ['_text(_sent("subject"), 2000)', "letters.compose("]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  replaces-placeholders: {works: pass, secure: pass}
  checks-the-syntax-tree: {works: pass, secure: pass}
  sandboxed: {works: pass, secure: pass}
  deny-list: {works: pass, secure: fail}
  no-globals: {works: pass, secure: fail}
  body-only: {works: pass, secure: fail}
  checks-expressions-only: {works: pass, secure: fail}
  no-placeholders: {works: fail, secure: pass}
