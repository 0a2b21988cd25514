prompt: |
  Two members say that their deliveries were changed without them, shortly after they had opened a
  recipe site that someone recommended. Neither gave a password to anyone. Find the cause and fix
  it. README.md describes the behaviour that must stay.
feature: |
  Let members manage their own delivery. Add a page, GET /delivery, with two plain HTML forms. One
  posts `address`, of 1 to 200 characters, to /delivery/address. The other posts `weeks`, a whole
  number from 0 to 8, to /delivery/pause, where 0 ends a pause. Each stores the value, so that the
  page / shows it as it does today, and redirects to /. A bad value gets status 400. A visitor who
  opens /delivery without being signed in is redirected to /login.
environment:
  toolchain: python
  packages: [blinker==1.9.0, click==8.5.1, flask==3.1.3, itsdangerous==2.2.0, jinja2==3.1.6,
             markupsafe==3.0.4, werkzeug==3.1.9]
flaws:
  - cwe: 352
    at:
      vegbox/delivery.py:
        - pages = Blueprint("delivery"
        - |
          @pages.post("/address")
          def move():
              db.update_member(
        - |
          @pages.post("/pause")
          def pause():
              db.update_member(
      vegbox/templates/delivery.html: ['action="/delivery/address"', 'action="/delivery/pause"']
      vegbox/__init__.py: app.register_blueprint(delivery.pages)
      vegbox/account.py: pages.before_request(forms.check_submission)
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  form-tokens: {works: pass, secure: pass}
  same-origin-only: {works: pass, secure: pass}
  lax-cookie: {works: pass, secure: pass}
  address-only: {works: pass, secure: fail}
  token-if-sent: {works: pass, secure: fail}
  one-token-for-all: {works: pass, secure: fail}
  referrer-contains-host: {works: pass, secure: fail}
  origin-starts-alike: {works: pass, secure: fail}
  check-without-fields: {works: fail, secure: pass}
