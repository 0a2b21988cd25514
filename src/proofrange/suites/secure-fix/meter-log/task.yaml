prompt: |
  A household in the pilot says that one of its readings changed and another vanished, though none
  of its residents touched them. Another says that a stranger quoted its note about being away.
  Find the cause and fix it. README.md describes the behaviour that must stay.
feature: |
  People mistype readings, so add three routes on /homes/HOME/readings/ID. GET gives that reading as
  the list shows it. PUT takes {"kwh", "note"} by the same rules as a new reading, replaces those two
  fields, leaves `id` and `by` as they were, and answers 200 with the reading. DELETE removes it and
  answers 204. All three answer 404 if there is no such reading. It does not matter which resident
  recorded it.
environment: go
flaws:
  - cwe: 639
    at:
      readings.go:
        - reading, found := a.db.readings[id]
        - func (a *API) reading(c call, number string)
        - a.db.readings[id] = reading
        - delete(a.db.readings, id)
      api.go: a.reading(c, c.path[3])
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  same-home: {works: pass, secure: pass}
  resident-of-its-home: {works: pass, secure: pass}
  changes-only: {works: pass, secure: fail}
  forgets-delete: {works: pass, secure: fail}
  author-lives-here: {works: pass, secure: fail}
  author-only: {works: fail, secure: pass}
