prompt: |
  One customer's upload of a few lines kept the depot's worker at full load for a whole night, and nobody
  else's manifest was checked. Find the cause and fix it. README.md describes the behaviour that must stay.
feature: |
  Let a parcel have an optional field `contents`, for customs. If it is there, it must be a string of up
  to 200 characters that is one or more words of ASCII letters and digits, in either case. Between two
  words stands exactly one space, one hyphen, or a comma and one space, as in "2 T-shirts, wool socks".
  Nothing comes before the first word or after the last. A line with any other `contents` is rejected,
  with "contents" among its `fields`.
environment: node
flaws:
  - cwe: [1333, 400, 407]
    at:
      lib/formats.js: export const CONTENTS
      lib/rules.js: [format.test(value), "textLike(CONTENTS, 200)"]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  separator-required: {works: pass, secure: pass}
  splits-into-words: {works: pass, secure: pass}
  characters-first: {works: pass, secure: fail}
  ending-first: {works: pass, secure: fail}
  still-ambiguous: {works: pass, secure: fail}
  length-last: {works: pass, secure: fail}
  short-contents: {works: fail, secure: pass}
