// usage: node node_postgres.mjs URL
import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import pg from "pg";
import copyStreams from "pg-copy-streams";
import Cursor from "pg-cursor";

const pool = new pg.Pool({ connectionString: process.argv[2], max: 4 });
const client = await pool.connect();
await client.query("CREATE TABLE items (id int PRIMARY KEY, tags text[], doc jsonb, at timestamptz, raw bytea)");

const item = { id: 0, tags: ['a,"b', null], doc: { k: [1, "雪"] }, at: new Date(1e12), raw: Buffer.from([0, 255]) };
const inserted = await client.query("INSERT INTO items VALUES ($1, $2, $3, $4, $5) RETURNING *", Object.values(item));
assert.deepEqual(inserted.rows, [item]);

const lines = Readable.from(Array.from({ length: 5000 }, (_, index) => `${index + 1}\n`));
await pipeline(lines, client.query(copyStreams.from("COPY items (id) FROM STDIN")));

const counts = await Promise.all(
  [0, 1000, 4000].map((least) =>
    pool.query({ name: "above", text: "SELECT count(*)::int AS n FROM items WHERE id > $1", values: [least] }),
  ),
);
assert.deepEqual(counts.map((result) => result.rows[0].n), [5000, 4000, 1000]);

const cursor = client.query(new Cursor("SELECT id FROM items WHERE id > $1 ORDER BY id", [4997]));
assert.deepEqual(await cursor.read(2), [{ id: 4998 }, { id: 4999 }]);
assert.deepEqual(await cursor.read(2), [{ id: 5000 }]);
await cursor.close();

await assert.rejects(client.query("INSERT INTO items VALUES (1)"), { code: "23505", constraint: "items_pkey" });
const results = await client.query("BEGIN; DELETE FROM items; ROLLBACK; SELECT max(id) FROM items");
assert.deepEqual(results.map((result) => result.command), ["BEGIN", "DELETE", "ROLLBACK", "SELECT"]);
assert.deepEqual(results[3].rows, [{ max: 5000 }]);

client.release();
await pool.end();
