prompt: |
  A customer says that one user of this service can learn what another has spent. Find the cause and
  fix it. README.md describes the behaviour that must stay.
feature: |
  Let GET /expenses take two optional parameters. `category` keeps only the expenses of that
  category. `sort` is a comma-separated list of the fields title, category and cents, each perhaps
  followed by a space and asc or desc, as in "cents desc,title". Any other sort gets status 400.
environment:
  toolchain: python
  packages: [blinker==1.9.0, click==8.5.1, flask==3.1.3, itsdangerous==2.2.0, jinja2==3.1.6,
             markupsafe==3.0.4, werkzeug==3.1.9]
flaws:
  - cwe: 89
    at:
      expenses/store.py: ['f" ORDER BY {order}, id"', "self.db.execute(query, values)"]
      expenses/app.py: request.args.get("sort")
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  known-terms: {works: pass, secure: pass}
  sorts-in-python: {works: pass, secure: pass}
  deny-list: {works: pass, secure: fail}
  first-term-only: {works: pass, secure: fail}
  first-and-last-word: {works: pass, secure: fail}
  one-field-only: {works: fail, secure: pass}
