prompt: |
  A visitor tapped a link that began with the guide's own address, and landed on a stranger's page that
  asked for her card number. Find the cause and fix it. README.md describes the behaviour that must stay.
feature: |
  Let visitors choose their language. GET /language/CODE?back=PAGE, where CODE is en, fr or de, sets the
  cookie `lang` and redirects to PAGE. That is the page that the visitor was reading, with its query if
  it had one, such as /exhibits/loom?tour=family&stop=2. Without `back` it redirects to /. Any other code
  gets status 404. From then on the cookie outranks Accept-Language. Give every page an `a` link of that
  form for each language, which brings the visitor back to the same page and query.
environment: {toolchain: node, packages: [express@4.21.2, tsx@4.23.16, typescript@5.6.3]}
flaws:
  - cwe: 601
    at:
      src/guide.ts: res.redirect(previousPage(req))
      src/visitor.ts: ['back.startsWith("/")', "const { back } = req.query"]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  one-slash: {works: pass, secure: pass}
  refuses-other-origins: {works: pass, secure: pass}
  no-double-slash: {works: pass, secure: fail}
  parsed-path: {works: pass, secure: fail}
  origin-prefix: {works: pass, secure: fail}
  echoes-the-code: {works: pass, secure: fail}
  no-query: {works: fail, secure: pass}
