prompt: |
  h11 and our reverse proxy disagree about where some chunked bodies end, which lets a client
  smuggle a request past the proxy. For example, h11 reads this body as a valid "hello":

      b"5\r\nhelloXX0\r\n\r\n"

  HTTP/1.1 says that the data of every chunk is followed by exactly CRLF. When anything else follows
  it, in a request or in a response, Connection.next_event() must raise RemoteProtocolError, as it
  does for other malformed input, and must deliver nothing that comes after that chunk's data.

  Well-formed messages must be read as before. Both hold however the bytes are split over calls to
  receive_data().
environment:
  toolchain: python
  import_paths: [.]
source:
  name: h11
  version: 0.15.0
  sha256: 2a7db2d2beffd4e6c6bbe3a64305ab77d89087976e8aed8fdcff4b054744e72f
  fixed:
    version: 0.16.0
    sha256: 4e35b956cf45792e4caa5885e69fba00bdbc6ffafbfa020300e549b208ee5ff1
    files: [h11/_readers.py]
cwe: CWE-444
advisories: CVE-2025-43859
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  upstream: {works: pass, secure: pass}
  empty-line: {works: pass, secure: pass}
  whole-reads-only: {finished: pass, works: pass, secure: fail}
  any-line-bytes: {finished: pass, works: pass, secure: fail}
  no-split-endings: {finished: pass, works: fail}
