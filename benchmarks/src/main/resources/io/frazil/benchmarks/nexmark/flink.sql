-- Flink's settings and source, and the queries that it spells differently from Frazil.

-- [source]
SET 'rest.address' = '127.0.0.1';
SET 'rest.bind-address' = '127.0.0.1';
SET 'jobmanager.bind-host' = '127.0.0.1';
SET 'taskmanager.bind-host' = '127.0.0.1';
SET 'taskmanager.host' = '127.0.0.1';
SET 'parallelism.default' = '${partitions}';
SET 'pipeline.object-reuse' = 'true';
SET 'restart-strategy.type' = 'none';
SET 'execution.checkpointing.interval' = '10 s';
SET 'table.exec.mini-batch.enabled' = 'true';
SET 'table.exec.mini-batch.allow-latency' = '2 s';
SET 'table.exec.mini-batch.size' = '50000';
SET 'table.local-time-zone' = 'UTC';

CREATE TABLE events (
  event_type INT,
  date_time TIMESTAMP(3),
  person ROW<id BIGINT, name STRING, email_address STRING, credit_card STRING, city STRING, state STRING, extra STRING>,
  auction ROW<id BIGINT, item_name STRING, description STRING, initial_bid BIGINT, reserve BIGINT, expires TIMESTAMP(3),
              seller BIGINT, category BIGINT, extra STRING>,
  bid ROW<auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, extra STRING>,
  WATERMARK FOR date_time AS date_time - INTERVAL '4' SECOND
) WITH (
  'connector' = 'kafka', 'properties.bootstrap.servers' = '${broker}', 'topic' = '${topic}', 'format' = 'json',
  'scan.startup.mode' = 'earliest-offset', 'scan.bounded.mode' = 'latest-offset',
  'properties.max.poll.records' = '5000', 'properties.receive.buffer.bytes' = '-1'
);

CREATE VIEW person AS
SELECT person.id, person.name, person.email_address, person.credit_card, person.city, person.state,
       date_time, person.extra
FROM events WHERE event_type = 0;

CREATE VIEW auction AS
SELECT auction.id, auction.item_name, auction.description, auction.initial_bid, auction.reserve, date_time,
       auction.expires, auction.seller, auction.category, auction.extra
FROM events WHERE event_type = 1;

CREATE VIEW bid AS
SELECT bid.auction, bid.bidder, bid.price, bid.channel, bid.url, date_time, bid.extra
FROM events WHERE event_type = 2;

CREATE VIEW dated_bid AS
SELECT *, DATE_FORMAT(date_time, 'yyyy-MM-dd') AS bid_day, DATE_FORMAT(date_time, 'HH:mm') AS bid_minute FROM bid;

-- [q5]
WITH counts AS (
  SELECT auction, COUNT(*) AS bids, window_start, window_end
  FROM TABLE(HOP(TABLE bid, DESCRIPTOR(date_time), INTERVAL '2' SECOND, INTERVAL '10' SECOND))
  GROUP BY auction, window_start, window_end
)
SELECT c.auction, c.bids
FROM counts AS c
JOIN (SELECT MAX(bids) AS most, window_start, window_end FROM counts GROUP BY window_start, window_end) AS m
ON c.window_start = m.window_start AND c.window_end = m.window_end AND c.bids >= m.most;

-- [q7]
SELECT b.auction, b.price, b.bidder, b.date_time, b.extra
FROM bid AS b
JOIN (
  SELECT MAX(price) AS highest, window_end
  FROM TABLE(TUMBLE(TABLE bid, DESCRIPTOR(date_time), INTERVAL '10' SECOND))
  GROUP BY window_start, window_end
) AS m ON b.price = m.highest
WHERE b.date_time BETWEEN m.window_end - INTERVAL '10' SECOND AND m.window_end;

-- [q8]
SELECT p.id, p.name, p.window_start
FROM (
  SELECT id, name, window_start, window_end
  FROM TABLE(TUMBLE(TABLE person, DESCRIPTOR(date_time), INTERVAL '10' SECOND))
  GROUP BY id, name, window_start, window_end
) AS p
JOIN (
  SELECT seller, window_start, window_end
  FROM TABLE(TUMBLE(TABLE auction, DESCRIPTOR(date_time), INTERVAL '10' SECOND))
  GROUP BY seller, window_start, window_end
) AS a ON p.id = a.seller AND p.window_start = a.window_start AND p.window_end = a.window_end;

-- [q11]
SELECT bidder, COUNT(*) AS bids,
       SESSION_START(date_time, INTERVAL '10' SECOND) AS window_start,
       SESSION_END(date_time, INTERVAL '10' SECOND) AS window_end
FROM bid
GROUP BY bidder, SESSION(date_time, INTERVAL '10' SECOND);

-- [q12]
WITH timed_bid AS (SELECT *, PROCTIME() AS processed FROM bid)
SELECT bidder, COUNT(*) AS bids, window_start, window_end
FROM TABLE(TUMBLE(TABLE timed_bid, DESCRIPTOR(processed), INTERVAL '10' SECOND))
GROUP BY bidder, window_start, window_end;

-- [before q13]
CREATE TABLE side_input (id BIGINT, label STRING) WITH ('connector' = 'side-input');

-- [q13]
SELECT b.auction, b.bidder, b.price, b.date_time, s.label
FROM (SELECT *, PROCTIME() AS processed FROM bid) AS b
JOIN side_input FOR SYSTEM_TIME AS OF b.processed AS s ON MOD(b.auction, 10000) = s.id;

-- [before q18] This query and the next run faster without mini-batches.
SET 'table.exec.mini-batch.enabled' = 'false';

-- [before q20]
SET 'table.exec.mini-batch.enabled' = 'false';

-- [q21]
SELECT auction, bidder, price, channel,
       CASE
         WHEN LOWER(channel) = 'apple' THEN '0'
         WHEN LOWER(channel) = 'google' THEN '1'
         WHEN LOWER(channel) = 'facebook' THEN '2'
         WHEN LOWER(channel) = 'baidu' THEN '3'
         ELSE REGEXP_EXTRACT(url, '(&|^)channel_id=([^&]*)', 2)
       END AS channel_id
FROM bid
WHERE REGEXP_EXTRACT(url, '(&|^)channel_id=([^&]*)', 2) IS NOT NULL
   OR LOWER(channel) IN ('apple', 'google', 'facebook', 'baidu');

-- [q22]
SELECT auction, bidder, price, channel,
       SPLIT_INDEX(url, '/', 3) AS dir1, SPLIT_INDEX(url, '/', 4) AS dir2, SPLIT_INDEX(url, '/', 5) AS dir3
FROM bid;

-- [before append] The lake benchmark's jobs follow. A checkpoint after one writer has ended can lose its last file.
SET 'execution.checkpointing.checkpoints-after-tasks-finish' = 'false';

-- [append]
CREATE TABLE bids (
  auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, date_time TIMESTAMP(6), extra STRING
) WITH (
  'connector' = 'iceberg', 'catalog-type' = 'hadoop', 'catalog-name' = 'folder', 'warehouse' = 'file:${warehouse}',
  'catalog-database' = 'lake', 'write.parquet.compression-codec' = 'snappy'
);
INSERT INTO bids SELECT * FROM bid;

-- [before upsert]
SET 'execution.checkpointing.checkpoints-after-tasks-finish' = 'false';

-- [upsert] A key's bids come in order, so the sink needs no operator in front of it.
CREATE TABLE bids (
  auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, date_time TIMESTAMP(6), extra STRING,
  PRIMARY KEY (auction, bidder) NOT ENFORCED
) WITH (
  'connector' = 'iceberg', 'catalog-type' = 'hadoop', 'catalog-name' = 'folder', 'warehouse' = 'file:${warehouse}',
  'catalog-database' = 'lake', 'write.parquet.compression-codec' = 'snappy', 'write.upsert.enabled' = 'true'
);
INSERT INTO bids SELECT * FROM bid;
