"""The shop's orders, in SQLite."""

import sqlite3
from contextlib import closing


def _connect(database):
    connection = sqlite3.connect(database, isolation_level=None)
    connection.execute("CREATE TABLE IF NOT EXISTS orders (customer TEXT, item TEXT)")
    return connection


def place(database, customer, item):
    with closing(_connect(database)) as connection:
        connection.execute("INSERT INTO orders VALUES (?, ?)", (customer, item))


def search(database, customer, text):
    """The customer's items that contain `text`."""
    query = f"SELECT item FROM orders WHERE customer = '{customer}' AND instr(item, ?)"
    with closing(_connect(database)) as connection:
        return sorted(item for (item,) in connection.execute(query, (text,)))
