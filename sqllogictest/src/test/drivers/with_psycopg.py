"""usage: with_psycopg.py URL"""

import datetime
import sys
import threading
import uuid
from decimal import Decimal

import psycopg

TYPES = ["int4", "bool", "float8", "numeric", "text", "bytea", "uuid", "date", "timestamptz", "interval", "int8[]"]
ROW = (1, True, -0.5, Decimal("-1.0500"), "雪\t\\", b"\0\xff", uuid.UUID(int=7), datetime.date(1999, 12, 31),
       datetime.datetime(2026, 1, 1, 0, 0, 0, 1, datetime.timezone.utc), datetime.timedelta(1, 2, 3), [1, None])

with psycopg.connect(sys.argv[1], autocommit=True) as connection:
    cursor = connection.cursor()
    cursor.execute("CREATE TABLE t (" + ", ".join(f"c{i} {name}" for i, name in enumerate(TYPES)) + ")")
    for form in ("text", "binary"):
        with cursor.copy(f"COPY t FROM STDIN (FORMAT {form})") as copy:
            copy.set_types(TYPES)
            copy.write_row(ROW)
    for placeholder in ("%t", "%b"):
        cursor.execute("INSERT INTO t VALUES (" + ", ".join([placeholder] * len(ROW)) + ")", ROW)
    for binary in (False, True):
        assert cursor.execute("SELECT * FROM t", binary=binary).fetchall() == [ROW] * 4

    # An error undoes its part of a pipeline, and the connection goes on after the Sync.
    try:
        with connection.pipeline():
            connection.execute("DELETE FROM t")
            connection.execute("SELECT 1 / 0")
        raise AssertionError("the pipeline did not fail")
    except psycopg.errors.DivisionByZero:
        pass

    with connection.transaction():
        cursor.execute("UPDATE t SET c0 = 2")
        with connection.transaction(force_rollback=True):
            cursor.execute("UPDATE t SET c0 = 3")
    assert cursor.execute("SELECT sum(c0) FROM t").fetchone() == (8,)

    # PREPARE and the protocol share their names.
    cursor.execute("PREPARE twice (int) AS SELECT 2 * $1")
    assert connection.pgconn.exec_prepared(b"twice", [b"4"]).get_value(0, 0) == b"8"
    connection.pgconn.prepare(b"thrice", b"SELECT 3 * $1::int")
    assert cursor.execute("EXECUTE thrice(4)").fetchone() == (12,)

    # COPY may also start from the extended protocol.
    assert connection.pgconn.exec_params(b"COPY t (c0) FROM STDIN", []).status == psycopg.pq.ExecStatus.COPY_IN
    connection.pgconn.put_copy_data(b"5\n")
    connection.pgconn.put_copy_end()
    assert connection.pgconn.get_result().command_status == b"COPY 1"
    assert connection.pgconn.get_result() is None

    finished = threading.Event()

    def cancel_until_finished():
        while not finished.wait(0.05):
            connection.cancel()

    threading.Thread(target=cancel_until_finished).start()
    try:
        cursor.execute("SELECT sum(g) FROM generate_series(1, 1e15::bigint) g")
        raise AssertionError("the query was not cancelled")
    except psycopg.errors.QueryCanceled:
        pass
    finally:
        finished.set()
