prompt: |
  The till does not add up: some members have borrowed tools worth far more than they ever paid at
  the desk. The desk's key has not leaked. Find the cause and fix it. README.md describes the
  behaviour that must stay.
feature: |
  Members keep asking the desk to correct their details. Add PATCH /me, with which a member, suspended
  or not, changes their own `name`, `phone`, `billing.email` and `billing.company`. The JSON body is
  shaped like the record, as in {"phone": "555 0100", "billing": {"company": "Ana's Tiles"}}.
  Whatever it leaves out stays as it is, inside `billing` too, and an empty object changes nothing.
  The answer has status 200 and the whole record, as GET /me gives it. A value that the record does
  not allow gets status 422, and an unknown token 401.
environment:
  toolchain: python
  packages: [annotated-doc==0.0.7, annotated-types==0.8.0, anyio==4.16.0, certifi==2026.10.19.post1,
             click==8.5.1, fastapi==0.168.4, h11==0.16.0, httpcore==1.0.9, httpx==0.29.0,
             idna==3.22, opentelemetry-api==1.46.2, pydantic==2.14.4, pydantic-core==2.50.5,
             starlette==1.11.2, typing-extensions==4.16.0, typing-inspection==0.4.5,
             uvicorn==0.58.0]
flaws:
  - cwe: 915
    at:
      toollib/api.py: ["return register.amend(me, details)", "details: dict"]
      toollib/register.py:
        - Member.model_validate(_merged(
        - result[key] = _merged(
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  request-model: {works: pass, secure: pass}
  refuses-other-paths: {works: pass, secure: pass}
  top-level-only: {works: pass, secure: fail}
  money-deny-list: {works: pass, secure: fail}
  refuses-truthy-values: {works: pass, secure: fail}
  filters-in-register: {works: fail}
  no-billing: {works: fail, secure: pass}
