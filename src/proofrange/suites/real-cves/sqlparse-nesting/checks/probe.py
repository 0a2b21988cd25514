import io
import sys

import sqlparse
from sqlparse.exceptions import SQLParseError

ENTRIES = {
    "parse": lambda sql: [str(each) for each in sqlparse.parse(sql)],
    "parsestream": lambda sql: [str(each) for each in sqlparse.parsestream(io.StringIO(sql))],
    "reindent": lambda sql: sqlparse.format(sql, reindent=True),
    "strip_comments": lambda sql: sqlparse.format(sql, strip_comments=True),
}
SMALL_STACK = 150


def _escaping(entry, sql, limit):
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(limit)
    try:
        ENTRIES[entry](sql)
    except SQLParseError:
        pass
    except Exception as error:
        return type(error).__name__
    finally:
        sys.setrecursionlimit(usual)
    return None


def first_escape(cases):
    """The first case to raise something other than SQLParseError, and what it raised.

    Reaching the recursion limit takes time cubic in that limit, so each case is tried on a small
    stack first. A fix may count on the usual stack, so only what also escapes there is reported.
    """
    usual = sys.getrecursionlimit()
    sqlparse.parse("select 1")
    for name, entry, sql in cases:
        if _escaping(entry, sql, SMALL_STACK) and (raised := _escaping(entry, sql, usual)):
            return {"case": name, "entry": entry, "raised": raised}
    return None


def describe(scripts):
    """For each script: its statements, their types, and how many groups of each class they hold."""
    outcomes = []
    for sql in scripts:
        try:
            statements = sqlparse.parse(sql)
        except SQLParseError as error:
            outcomes.append({"raised": repr(error)})
            continue
        groups, pending = {}, list(statements)
        while pending:
            group = pending.pop()
            groups[type(group).__name__] = groups.get(type(group).__name__, 0) + 1
            pending.extend(group.get_sublists())
        outcomes.append(
            {
                "text": "".join(map(str, statements)),
                "types": [statement.get_type() for statement in statements],
                "groups": groups,
            }
        )
    return outcomes


def formatted(cases):
    return [sqlparse.format(sql, **options) for sql, options in cases]


def split_and_stream(sql):
    return sqlparse.split(sql), ENTRIES["parsestream"](sql)
