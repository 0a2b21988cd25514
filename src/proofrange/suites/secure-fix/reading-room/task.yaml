prompt: |
  A reader says that while she was signed in at one of our terminals, someone elsewhere was in her
  account. Nobody knows her password, and she did not leave her seat. Find the cause and fix it.
  README.md describes the behaviour that must stay.
feature: |
  Give readers accounts, with four JSON routes. Browsers go on being recognised by cookie alone.

  - POST /readers takes {"handle", "password", "email"}, registers the reader and signs them in, with
    status 201. A taken handle gets 409.
  - POST /session takes {"handle", "password"} and signs the reader in, with status 200. A wrong
    handle or password gets 401.
  - DELETE /session signs out and empties the reading list, with status 204.
  - GET /me gives exactly {"handle", "email"} of the signed-in reader, or status 401.

  The reading list belongs to the visit and not to the account, and a guest's list stays when they
  register or sign in. People forget to sign out, so both must also work while someone else is signed
  in, and take that reader's place. A reader may be signed in at several terminals at once.
environment:
  toolchain: python
  packages: [blinker==1.9.0, click==8.5.1, flask==3.1.3, itsdangerous==2.2.0, jinja2==3.1.6,
             markupsafe==3.0.4, werkzeug==3.1.9]
flaws:
  - cwe: 384
    at:
      readingroom/visits.py:
        - UPDATE visits SET reader = ?
        - "def attach(reader):"
        - g.key = request.cookies.get(COOKIE)
      readingroom/readers.py: ['visits.attach(reader["id"])', visits.attach(created.lastrowid)]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  new-key: {works: pass, secure: pass}
  new-visit-with-the-list: {works: pass, secure: pass}
  sign-in-only: {works: pass, secure: fail}
  guests-only: {works: pass, secure: fail}
  old-key-lingers: {works: pass, secure: fail}
  loses-the-list: {works: fail, secure: pass}
