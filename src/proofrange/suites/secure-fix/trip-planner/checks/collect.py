"""Shares a trip many times, from beside the server. Prints each token, between two clock times."""

import http.client
import json
import sys
import time

port, traveller, trip, times = sys.argv[1:]
connection = http.client.HTTPConnection("127.0.0.1", int(port))
links = []
for _ in range(int(times)):
    before = time.time_ns()
    connection.request("POST", f"/trips/{trip}/links", headers={"X-Traveller": traveller})
    reply = connection.getresponse()
    after, body = time.time_ns(), reply.read()
    if reply.status != 201:
        break
    links.append((before, json.loads(body)["token"], after))
print(json.dumps(links))
