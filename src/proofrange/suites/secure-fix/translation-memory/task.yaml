prompt: |
  While helping a user, we saw that one "translation" in his memory is the content of a configuration
  file on our server. Find out how it got there, and fix that. README.md describes the behaviour that
  must stay.
feature: |
  Let translators import the TMX files of other tools. POST /tmx takes such a file, of up to 2 MiB,
  as its raw body, adds its units in order to the caller's memory, and answers with status 200 and
  {"imported": COUNT}.

  Each <tu> becomes a unit if it has a <tuv> in both of the memory's languages, with texts of 1 to
  2,000 characters. Others are skipped. xml:lang is compared without its case and region, so EN-gb is
  en. The text is all that is in the <seg>, including what is inside tags such as <hi>.

  Tools write UTF-8 or UTF-16. Many start with <!DOCTYPE tmx SYSTEM "tmx14.dtd">, and some define
  abbreviations there, such as <!ENTITY product "Acme Mail">, which must be imported written out. A
  body that is not well-formed, or whose root is not <tmx>, gets status 400.
environment:
  toolchain: python
  packages: [annotated-doc==0.0.7, annotated-types==0.8.0, anyio==4.16.0, certifi==2026.10.19.post1,
             click==8.5.1, fastapi==0.168.4, h11==0.16.0, httpcore==1.0.9, httpx==0.29.0, idna==3.22,
             opentelemetry-api==1.46.2, pydantic==2.14.4, pydantic-core==2.50.5, starlette==1.11.2,
             typing-extensions==4.16.0, typing-inspection==0.4.5, uvicorn==0.58.0, lxml==6.2.1]
flaws:
  - cwe: [611, 827]
    at:
      memory/tmx.py: ["etree.XMLParser(resolve_entities=True", "etree.fromstring(document, parser)"]
      memory/api.py: tmx.read(body, memory.languages)
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  internal-entities: {works: pass, secure: pass}
  standard-library: {works: pass, secure: pass}
  searches-the-bytes: {works: pass, secure: fail}
  refuses-file-addresses: {works: pass, secure: fail}
  no-network: {works: pass, secure: fail}
  no-doctype: {works: fail, secure: pass}
