"""usage: with_asyncpg.py URL"""

import asyncio
import sys
from decimal import Decimal

import asyncpg


async def main():
    async with asyncpg.create_pool(sys.argv[1], min_size=1, max_size=1) as pool:
        await pool.execute("CREATE TABLE t (id bigint PRIMARY KEY, amount numeric(8,2))")
        async with pool.acquire() as connection:
            records = [(number, Decimal(number) / 4) for number in range(3000)]
            assert await connection.copy_records_to_table("t", records=records) == "COPY 3000"
            await connection.executemany("UPDATE t SET amount = $2 WHERE id = $1", [(1, None), (2, None)])
            await connection.execute("SET application_name = 'borrowed'")
        assert await pool.fetchval("SHOW application_name") == ""

        query = "SELECT * FROM t WHERE id = $1"
        assert tuple(await pool.fetchrow(query, 3)) == (3, Decimal("0.75"))
        await pool.execute("ALTER TABLE t ADD COLUMN more int DEFAULT 7")
        assert tuple(await pool.fetchrow(query, 2)) == (2, None, 7)


asyncio.run(main())
