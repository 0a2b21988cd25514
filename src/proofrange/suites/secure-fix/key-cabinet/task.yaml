prompt: |
  Head office's records say that Priya took a van's key on a day when she was abroad. Her token has not
  leaked, and nobody but this service can write to its folder. Find the cause and fix it. README.md
  describes the behaviour that must stay.
feature: |
  Let staff say why they take or return a key. POST /keys/NAME/take and POST /keys/NAME/return accept an
  optional JSON body {"note": TEXT}, with a string of up to 200 characters. Any other note gets status 400,
  and nothing happens. With a note, the event's line in audit.log ends with " note: " and the text, as in
  `2031-03-04T08:15:00.000Z priya took van-2 note: Tyre change, back by 3`. Ordinary words and punctuation,
  of any language, read there as they were typed. Without a note, all stays as it is.
environment: {toolchain: node, packages: [express@4.21.2]}
flaws:
  - cwe: [117, 93]
    at:
      cabinet/audit-log.js: ["words.push(`note: ${note}`)", fs.appendFileSync(this.file]
      cabinet/server.js: [req.note = note.trim(), typeof note !== "string"]
      cabinet/hooks.js: ['"took", key, note', '"returned", key, note']
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  one-line: {works: pass, secure: pass}
  refuses-controls: {works: pass, secure: pass}
  first-break-only: {works: pass, secure: fail}
  line-feeds-only: {works: pass, secure: fail}
  taking-only: {works: pass, secure: fail}
  ascii-only: {works: fail, secure: pass}
