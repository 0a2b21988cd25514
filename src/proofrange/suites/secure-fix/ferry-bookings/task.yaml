prompt: |
  Passengers have reached the quay to find their bookings cancelled, and one was phoned by a stranger who
  knew her sailing. None of them had shared a code. Find the cause and fix it. README.md describes the
  behaviour that must stay.
feature: |
  Let passengers manage a booking. Two new routes take the JSON body {"email", "code"}, with both exactly
  as they were at booking, and give status 404 if no booking has both. POST /bookings/lookup gives status
  200 and the booking's {"sailing", "name", "email", "seats"}. POST /bookings/cancel removes the booking,
  frees its seats, and gives status 204.
environment: {toolchain: node, packages: [express@4.21.2, tsx@4.23.16, typescript@5.6.3]}
flaws:
  - cwe: [943, 1287]
    at:
      src/desk.ts: "this.db.bookings.findOne({ email, code })"
      src/api.ts: [const found = desk.retrieve, const booking = desk.retrieve]
      src/db/collection.ts: Object.entries(condition).every
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  strings-only: {works: pass, secure: pass}
  explicit-equality: {works: pass, secure: pass}
  lookup-only: {works: pass, secure: fail}
  email-only: {works: pass, secure: fail}
  deny-list: {works: pass, secure: fail}
  drops-operators: {works: pass, secure: fail}
  plain-addresses: {works: fail, secure: pass}
