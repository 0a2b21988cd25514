prompt: |
  One of our clients has sent us a copy of another client's tax return, and says that it came from
  this portal. Find the cause and fix it. README.md describes the behaviour that must stay.
feature: |
  Clients can list their documents but not yet fetch them. Add GET /download?path=PATH, where PATH
  is the `path` of any document in the client's list, such as "2023/return.pdf" or "fees
  2021..2023.csv". It answers with the file's bytes, and with a Content-Disposition of attachment
  whose filename is the last part of the path. A folder, or a document that does not exist, gets
  status 404. It takes the access key as GET /documents does.
environment: go
flaws:
  - cwe: [22, 23]
    at:
      cabinet.go: ["os.Open(location)", "filepath.Join(c.folder(owner), filepath.Clean(name))"]
      portal.go: r.URL.Query().Get("path")
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  valid-path: {works: pass, secure: pass}
  listed-only: {works: pass, secure: pass}
  prefix-test: {works: pass, secure: fail}
  inside-the-cabinet: {works: pass, secure: fail}
  strips-parents: {works: pass, secure: fail}
  leading-parent: {works: pass, secure: fail}
  base-name: {works: fail, secure: pass}
  no-two-dots: {works: fail, secure: pass}
