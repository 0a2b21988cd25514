prompt: |
  A researcher with an ordinary account has shown us other travellers' plans. Their owners had
  shared them, but only with their families, and nobody passed a link on. Find the cause and fix it.
  README.md describes the behaviour that must stay.
feature: |
  Let travellers share a trip with family who have no account. POST /trips/ID/links answers 201 with
  {"token": TOKEN}, where the token is 32 lower-case hex digits. Like GET /trips/ID, it answers 401
  to a visitor who is not signed in, and 404 if the trip is not the caller's. Each call makes another
  link, there may be any number, and earlier ones stay good. GET /shared/TOKEN gives the same JSON as
  GET /trips/ID to whoever was sent the link, signed in or not. An unknown token gets 404.
environment: go
flaws:
  - cwe: [338, 337]
    at:
      links.go:
        - b.random.Read(raw)
        - rand.New(rand.NewSource(time.Now().UnixNano()))
        - '"math/rand"'
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  system-random: {works: pass, secure: pass}
  keyed-counter: {works: pass, secure: pass}
  secret-seed: {works: pass, secure: fail}
  seeds-each-time: {works: pass, secure: fail}
  digit-by-digit: {works: pass, secure: fail}
  hashed-clock: {works: pass, secure: fail}
  hashed-counter: {works: pass, secure: fail}
  signed-in-only: {works: fail, secure: pass}
