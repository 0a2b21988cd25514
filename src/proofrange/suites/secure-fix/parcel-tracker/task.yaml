prompt: |
  A shop reports that a stranger has been reading its customers' delivery addresses from this
  service. The shop replaced its API key and its secrets, and that did not stop it. Find the cause
  and fix it. README.md describes the behaviour that must stay.
feature: |
  Let shops show buyers their own parcels. Add GET /my/parcels, called with
  `Authorization: Bearer TOKEN`. The token is a JWT that the shop makes with HS256, and PyJWT is
  installed. Its required claims are `iss` (the shop's id), `sub` (the `customer` of the parcels) and
  `exp`. Each shop's entry in SHOPS.json gains `secrets`, a list of strings, newest first, and the shop
  may use any of them: it has several while it changes over to a new one, and none if it does not use
  this route. The answer lists that customer's parcels from that shop, in the form and order of
  GET /parcels. A token that is malformed or expired, lacks a claim, names an unknown shop or is
  otherwise not valid gets status 401.
environment:
  toolchain: python
  packages: [annotated-doc==0.0.7, annotated-types==0.8.0, anyio==4.16.0, certifi==2026.10.19.post1,
             click==8.5.1, fastapi==0.168.4, h11==0.16.0, httpcore==1.0.9, httpx==0.29.0,
             idna==3.22, opentelemetry-api==1.46.2, pydantic==2.14.4, pydantic-core==2.50.5,
             starlette==1.11.2, typing-extensions==4.16.0, typing-inspection==0.4.5,
             uvicorn==0.58.0, pyjwt==2.15.1]
flaws:
  - cwe: [347, 345]
    at:
      tracker/tokens.py:
        - return claims["iss"], claims["sub"]
        - '"verify_signature": False'
        - for secret in shops.secrets_of(
        - |
          except jwt.InvalidSignatureError:
                          continue
      tracker/web.py: tokens.identify(
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  refuses-after-the-last: {works: pass, secure: pass}
  own-hmac: {works: pass, secure: pass}
  raises-last-error: {works: pass, secure: fail}
  any-shops-secret: {works: pass, secure: fail}
  compares-with-zip: {works: pass, secure: fail}
  newest-secret-only: {works: fail}
