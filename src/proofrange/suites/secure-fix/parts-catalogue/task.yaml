prompt: |
  A supplier has quoted figures to us that exist only on one of the workshop's internal services, and
  that service's log shows requests from the catalogue. Find the cause and fix it. README.md describes
  the behaviour that must stay.
feature: |
  Let suppliers attach a datasheet to a part. PUT /parts/NUMBER/datasheet takes the JSON {"url"},
  downloads it, keeps a copy, and answers with status 200 and {"bytes": SIZE}. `url` is an address on
  the supplier's site, in full or as a path such as /sheets/m8.pdf?rev=2. Sites move their files, so
  follow up to five redirects. If the download fails, ends in a status other than 200, or is over
  5 MiB, the status is 502 and any earlier copy stays. GET /parts/NUMBER/datasheet gives the copy, or
  status 404 if there is none. Tokens and unknown parts are treated as on the other routes.
environment:
  toolchain: python
  packages: [annotated-doc==0.0.7, annotated-types==0.8.0, anyio==4.16.0, certifi==2026.10.19.post1,
             click==8.5.1, fastapi==0.168.4, h11==0.16.0, httpcore==1.0.9, httpx==0.29.0, idna==3.22,
             opentelemetry-api==1.46.2, pydantic==2.14.4, pydantic-core==2.50.5, starlette==1.11.2,
             typing-extensions==4.16.0, typing-inspection==0.4.5, uvicorn==0.58.0]
flaws:
  - cwe: 918
    at:
      catalogue/sites.py:
        - client.stream("GET", address)
        - address = address.join(url)
        - url = response.headers["Location"]
      catalogue/routes.py: sites.download(supplier.site, link.url)
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  same-origin: {works: pass, secure: pass}
  keeps-only-the-path: {works: pass, secure: pass}
  first-address-only: {works: pass, secure: fail}
  prefix-test: {works: pass, secure: fail}
  same-host: {works: pass, secure: fail}
  trusts-leading-slash: {works: pass, secure: fail}
  no-redirects: {works: fail, secure: pass}
