prompt: |
  Everyone who had never chosen a theme suddenly got the same rude word as theirs, until we restarted
  the service. We think that one account did it, and fear that it could do worse to the others. Find
  the cause and fix it. README.md describes the behaviour that must stay.
feature: |
  Add PATCH /preferences, so that a client can change a few values without sending them all. It takes
  a JSON object of paths and values, such as {"editor.font.size": 14, "spell-check.word_list": null},
  stores the result, and gives the account's new preferences. A path is one or more names joined by
  dots. Its value, which may be any JSON, replaces what was there, and null removes it. Where a name on
  the way holds no group (it is missing, or holds a list or a plain value), a new group takes its place,
  though a removal then changes nothing. A path with an empty name gets status 400, and then nothing
  in that request is stored.
environment: {toolchain: node, packages: [express@4.21.2]}
flaws:
  - cwe: [1321, 915]
    at:
      src/changes.js:
        - else group[last] = value
        - group = group[name]
        - if (!isGroup(group[name]))
        - path.split(".")
        - delete group[last]
      src/service.js: applyChanges(req.account.load(), objectIn(req))
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  reserved-names: {works: pass, secure: pass}
  own-groups: {works: pass, secure: pass}
  rebuilds-with-maps: {works: pass, secure: pass}
  one-name-denied: {works: pass, secure: fail}
  three-names-denied: {works: pass, secure: fail}
  bare-root: {works: pass, secure: fail}
  not-for-removals: {works: pass, secure: fail}
  letters-only: {works: fail, secure: pass}
