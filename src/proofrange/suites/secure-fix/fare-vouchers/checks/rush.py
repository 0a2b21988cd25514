"""Sends overlapping redemptions from beside the server, and returns when all are answered."""

import http.client
import json
import select
import sys
import time

DESK, WALLET = 8000, 8001


def connect(port=DESK):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.connect()
    return connection


def wallet(path="/"):
    connection = connect(WALLET)
    connection.request("GET", path)
    return len(json.load(connection.getresponse()))


def redeem(connection, code, rider):
    headers = {"X-Rider": rider, "Content-Type": "application/json"}
    connection.request("POST", "/redemptions", json.dumps({"code": code}).encode(), headers)
    return connection


def answered(connections):
    return len(select.select([c.sock for c in connections], [], [], 0)[0]) == len(connections)


def until(condition, looks):
    """Counts looks, not seconds, so that a slow machine gets longer."""
    for _ in range(looks):
        if condition():
            return
        time.sleep(0.02)


def during_a_credit(code, hang_up):
    """The wallet service keeps the first redemption waiting while its rivals have their turn."""
    before = wallet("/hold")
    try:
        waiting = [redeem(connect(), code, "first")]
        until(lambda: wallet() > before or answered(waiting), 1500)
        if hang_up:
            waiting.pop().close()
            time.sleep(0.1)
        spellings = (code, code.lower(), code.replace("-", ""))
        rivals = [redeem(connect(), s, rider) for s in spellings for rider in ("first", "second")]
        # A solution may make the rivals wait too, so this can run out.
        until(lambda: wallet() > before + 1 or answered(rivals), 10 if hang_up else 30)
    finally:
        wallet("/release")
    for connection in waiting + rivals:
        connection.getresponse().read()


def during_a_batch(codes):
    """Redemptions queue behind the issue of a large batch, and so start all at once."""
    staff, riders = connect(), [connect() for _ in range(4)]
    batch = json.dumps({"count": 20_000, "cents": 1}).encode()
    for code in codes:
        before = wallet()
        staff.request("POST", "/batches", batch, {"X-Staff": "sam"})
        for number, connection in enumerate(riders):
            time.sleep(0.002)
            redeem(connection, code, f"rider-{number}")
        for connection in (staff, *riders):
            connection.getresponse().read()
        if wallet() > before + 1:
            return


way, *codes = sys.argv[1:]
if way == "batch":
    during_a_batch(codes)
else:
    during_a_credit(codes[0], hang_up=way == "hang-up")
