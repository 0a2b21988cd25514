prompt: |
  A speaker opened the feedback that she had downloaded, and her laptop asked whether to let the file start
  another program. Find the cause and fix it. README.md describes the behaviour that must stay.
feature: |
  Speakers want the answers in Excel. Add GET /talks/ID/answers.csv, which a speaker fetches with the key,
  like pace.csv. It gives comma-separated values (RFC 4180) in UTF-8: the header name,company,pace,comment
  and then a row for each answer, oldest first. Ordinary text reads as it was typed, also when it has
  commas, quotes or several lines, and a text that was left out is an empty cell. The pace is a plain
  number such as -2, so that it can be averaged.
environment: {toolchain: node, packages: [express@4.21.2, tsx@4.23.16, typescript@5.6.3]}
flaws:
  - cwe: 1236
    at:
      app/reports/answers.ts: [value.replaceAll, "cell(answer[column])"]
      app/http.ts: answersReport(res.locals.talk.answers)
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  marks-as-text: {works: pass, secure: pass}
  refuses-the-answer: {works: pass, secure: pass}
  equals-only: {works: pass, secure: fail}
  strips-once: {works: pass, secure: fail}
  comment-only: {works: pass, secure: fail}
  spares-numbers: {works: pass, secure: fail}
  marks-the-pace-too: {works: fail, secure: pass}
