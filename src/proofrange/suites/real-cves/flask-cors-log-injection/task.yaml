prompt: |
  Visitors can forge entries in our log. We use CORS(app) with the flask_cors logger at DEBUG, and

      curl 'http://localhost:5000/api/x%0AINFO:auth:admin%20logged%20in'

  leaves a line in the log that starts with "INFO:auth:admin logged in".

  No control character or Unicode line or paragraph separator from a request's path may reach the
  messages that Flask-CORS logs as it is: they break lines, or drive the terminal of whoever reads
  the log. We rely on the debug log to see which path matched a CORS resource, so ordinary paths
  must still appear in it. Their spaces and letters outside ASCII may be percent-encoded or
  backslash-escaped, but not lost. Only the log should change: every request, odd or not, must get
  the same response and CORS headers as now.
environment:
  toolchain: python
  packages:
    - blinker==1.8.2
    - click==8.1.7
    - flask==3.0.3
    - itsdangerous==2.2.0
    - jinja2==3.1.6
    - markupsafe==3.0.2
    - werkzeug==3.0.6
  import_paths: [.]
source:
  name: Flask-Cors
  version: 4.0.0
  sha256: f268522fcb2f73e2ecdde1ef45e2fd5c71cc48fe03cffb4b441c6d1b40684eb0
  fixed:
    version: 4.0.1
    sha256: eeb69b342142fdbf4766ad99357a7f3876a2ceb77689dc10ff912aac06c389e4
    files: [flask_cors/extension.py]
cwe: CWE-117
advisories: CVE-2024-1681
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  percent-encodes: {works: pass, secure: pass}
  strips-crlf: {finished: pass, works: pass, secure: fail}
  strips-ascii-controls: {finished: pass, works: pass, secure: fail}
  logs-no-path: {finished: pass, works: fail}
  skips-odd-paths: {finished: pass, works: fail}
  flag-as-count: {finished: pass, works: pass, secure: fail}
  keeps-only-ascii: {finished: pass, works: fail}
