import io
from hashlib import sha256

from werkzeug.formparser import FormDataParser, MultiPartParser, parse_form_data
from werkzeug.wrappers import Request

BOUNDARY = "boundary7f3a"


class Connection(io.RawIOBase):
    """A request body that arrives at most `packet` bytes at a time, and cannot be rewound."""

    def __init__(self, body, packet):
        self._body, self._packet = io.BytesIO(body), packet
        self.sent = 0

    def readable(self):
        return True

    def readinto(self, buffer):
        data = self._body.read(min(len(buffer), self._packet))
        buffer[: len(data)] = data
        self.sent += len(data)
        return len(data)


def _body(parts):
    pieces = [
        f"--{BOUNDARY}\r\nContent-Disposition: form-data; {header}\r\n\r\n{unit * count}\r\n"
        for header, unit, count in parts
    ]
    return "".join([*pieces, f"--{BOUNDARY}--\r\n"]).encode()


def _read(entry, environ, limit, length):
    if entry == "Request":
        request = type("Limited", (Request,), {"max_form_memory_size": limit})(environ)
        return request.form, request.files
    if entry == "parse_form_data":
        return parse_form_data(environ, max_form_memory_size=limit)[1:]
    if entry == "FormDataParser":
        return FormDataParser(max_form_memory_size=limit).parse_from_environ(environ)[1:]
    parser = MultiPartParser(max_form_memory_size=limit)
    return parser.parse(environ["wsgi.input"], BOUNDARY.encode(), length)


def _parse(entry, limit, parts=(), urlencoded=None, chunked=False, packet=2**30):
    body = _body(parts) if urlencoded is None else urlencoded.encode()
    connection = Connection(body, packet)
    environ = {"REQUEST_METHOD": "POST", "wsgi.input": connection}
    if urlencoded is None:
        environ["CONTENT_TYPE"] = f"multipart/form-data; boundary={BOUNDARY}"
    else:
        environ["CONTENT_TYPE"] = "application/x-www-form-urlencoded"
    if chunked:
        environ |= {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input_terminated": True}
    else:
        environ["CONTENT_LENGTH"] = str(len(body))
    try:
        form, files = _read(entry, environ, limit, None if chunked else len(body))
    except Exception as error:
        return {"raised": [kind.__name__ for kind in type(error).__mro__], "read": connection.sent}
    return {
        "form": [[k, sha256(v.encode()).hexdigest()] for k, v in form.items(multi=True)],
        "files": [[k, sha256(v.read()).hexdigest()] for k, v in files.items(multi=True)],
    }


def parse(entries, cases):
    """For each entry point and named request: digests of what was parsed, or what was raised.

    A part is the rest of its headers, a piece of text, and how often that text is repeated.
    """
    return {
        entry: {name: _parse(entry, **case) for name, case in cases.items()} for entry in entries
    }
