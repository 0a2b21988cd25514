prompt: |
  Twice this week the nightly run of this tool was killed, and we got no digest. Each time, the
  night's mail held a small attachment from a sender that we do not know. Find the cause and fix it.
  README.md describes the behaviour that must stay.
feature: |
  Most providers compress their reports, and dmarc-digest reads only plain XML. Let each file also
  be a report compressed with gzip, or a zip archive whose only file is a report. Tell them apart by
  content, as the files have no extensions. A damaged file, or an archive with several files, is
  treated like any other file that holds no report. All that README.md says of reports holds for
  compressed ones too.
environment: go
flaws:
  - cwe: 409
    at:
      report/unpack.go:
        - io.ReadAll(content)
        - gzip.NewReader(bytes.NewReader(data))
        - archive.File[0].Open()
      report/report.go: unpack(data)
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  limited-read: {works: pass, secure: pass}
  fixed-buffer: {works: pass, secure: pass}
  measures-afterwards: {works: pass, secure: fail}
  stated-sizes: {works: pass, secure: fail}
  gzip-only: {works: pass, secure: fail}
  low-limit: {works: fail, secure: pass}
