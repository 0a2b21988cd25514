"""Feeds bytes to a connection and reports its events. Bytes travel as Latin-1 text."""

import h11


def _request(connection):
    connection.send(h11.Request(method="GET", target="/", headers=[("Host", "site.test")]))
    connection.send(h11.EndOfMessage())


def _respond(connection):
    connection.send(h11.Response(status_code=204, headers=[]))
    connection.send(h11.EndOfMessage())


def _drain(connection, messages):
    while (event := connection.next_event()) not in (h11.NEED_DATA, h11.PAUSED):
        if isinstance(event, h11.Request | h11.Response):
            messages.append({"body": "", "trailers": [], "ended": False})
        elif isinstance(event, h11.Data):
            messages[-1]["body"] += bytes(event.data).decode("latin-1")
        elif isinstance(event, h11.EndOfMessage):
            trailers = [[name.decode(), value.decode()] for name, value in event.headers]
            messages[-1].update(trailers=trailers, ended=True)
            if connection.our_role is h11.SERVER:
                _respond(connection)
            connection.start_next_cycle()
            if connection.our_role is h11.CLIENT:
                _request(connection)
        else:
            raise TypeError(f"unexpected event {event!r}")


def _receive(role, pieces):
    connection = h11.Connection(getattr(h11, role))
    if role == "CLIENT":
        _request(connection)
    messages, error = [], None
    try:
        for piece in pieces:
            connection.receive_data(piece.encode("latin-1"))
            _drain(connection, messages)
    except h11.RemoteProtocolError:
        error = "RemoteProtocolError"
    except Exception as raised:
        error = repr(raised)
    return {"messages": messages, "error": error}


def receive(role, deliveries):
    return [_receive(role, pieces) for pieces in deliveries]


def send_chunked(parts):
    connection = h11.Connection(h11.CLIENT)
    headers = [("Host", "site.test"), ("Transfer-Encoding", "chunked")]
    connection.send(h11.Request(method="POST", target="/", headers=headers))
    events = [*(h11.Data(data=part.encode()) for part in parts), h11.EndOfMessage()]
    return b"".join(map(connection.send, events)).decode()
