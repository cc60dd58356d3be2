-- Frazil's source, and the queries that it spells differently from Flink.

-- [source] It is resumed when the clock starts, so that every event takes the path of a live one.
CREATE SOURCE events (
  event_type int,
  date_time timestamp(3),
  person struct<id bigint, name text, email_address text, credit_card text, city text, state text, extra text>,
  auction struct<id bigint, item_name text, description text, initial_bid bigint, reserve bigint, expires timestamp(3),
                 seller bigint, category bigint, extra text>,
  bid struct<auction bigint, bidder bigint, price bigint, channel text, url text, extra text>,
  WATERMARK FOR date_time AS date_time - INTERVAL '4' SECOND
) INCLUDE timestamp AS arrived
WITH (connector = 'kafka', properties.bootstrap.server = '${broker}', topic = '${topic}', paused = true)
FORMAT PLAIN ENCODE JSON;

CREATE VIEW person AS
SELECT (person).id, (person).name, (person).email_address, (person).credit_card, (person).city, (person).state,
       date_time, (person).extra
FROM events WHERE event_type = 0;

CREATE VIEW auction AS
SELECT (auction).id, (auction).item_name, (auction).description, (auction).initial_bid, (auction).reserve, date_time,
       (auction).expires, (auction).seller, (auction).category, (auction).extra
FROM events WHERE event_type = 1;

CREATE VIEW bid AS
SELECT (bid).auction, (bid).bidder, (bid).price, (bid).channel, (bid).url, date_time, (bid).extra
FROM events WHERE event_type = 2;

CREATE VIEW dated_bid AS
SELECT *, to_char(date_time, 'YYYY-MM-DD') AS bid_day, to_char(date_time, 'HH24:MI') AS bid_minute FROM bid;

-- [q5] The auctions with the most bids in the last ten seconds, every two seconds.
WITH counts AS (
  SELECT auction, COUNT(*) AS bids, window_start, window_end
  FROM HOP(bid, date_time, INTERVAL '2' SECOND, INTERVAL '10' SECOND)
  GROUP BY auction, window_start, window_end
)
SELECT c.auction, c.bids
FROM counts AS c
JOIN (SELECT MAX(bids) AS most, window_start, window_end FROM counts GROUP BY window_start, window_end) AS m
ON c.window_start = m.window_start AND c.window_end = m.window_end AND c.bids >= m.most
EMIT ON WINDOW CLOSE;

-- [q7] The highest bids of every ten seconds.
SELECT b.auction, b.price, b.bidder, b.date_time, b.extra
FROM bid AS b
JOIN (
  SELECT MAX(price) AS highest, window_end
  FROM TUMBLE(bid, date_time, INTERVAL '10' SECOND)
  GROUP BY window_start, window_end
) AS m ON b.price = m.highest
WHERE b.date_time BETWEEN m.window_end - INTERVAL '10' SECOND AND m.window_end;

-- [q8] Who joined and opened an auction in the same ten seconds?
SELECT p.id, p.name, p.window_start
FROM (
  SELECT id, name, window_start, window_end
  FROM TUMBLE(person, date_time, INTERVAL '10' SECOND)
  GROUP BY id, name, window_start, window_end
) AS p
JOIN (
  SELECT seller, window_start, window_end
  FROM TUMBLE(auction, date_time, INTERVAL '10' SECOND)
  GROUP BY seller, window_start, window_end
) AS a ON p.id = a.seller AND p.window_start = a.window_start AND p.window_end = a.window_end
EMIT ON WINDOW CLOSE;

-- [q11] The bids in each session of each bidder.
SELECT bidder, COUNT(*) AS bids, window_start, window_end
FROM SESSION(bid, date_time, INTERVAL '10' SECOND, bidder)
GROUP BY bidder, window_start, window_end
EMIT ON WINDOW CLOSE;

-- [q12] The bids of each bidder in every ten seconds of processing time, which here is when the broker got them.
WITH timed_bid AS (SELECT (bid).bidder, arrived FROM events WHERE event_type = 2)
SELECT bidder, COUNT(*) AS bids, window_start, window_end
FROM TUMBLE(timed_bid, arrived, INTERVAL '10' SECOND)
GROUP BY bidder, window_start, window_end;

-- [before q13]
CREATE TABLE side_input (id bigint PRIMARY KEY, label text);
INSERT INTO side_input SELECT id, id::text FROM generate_series(0, 9999) AS id;

-- [q13] Look each bid up in a table.
SELECT b.auction, b.bidder, b.price, b.date_time, s.label
FROM bid AS b
JOIN side_input FOR SYSTEM_TIME AS OF PROCTIME() AS s ON MOD(b.auction, 10000) = s.id;

-- [q21] Find the number of each bid's channel.
SELECT auction, bidder, price, channel,
       CASE
         WHEN LOWER(channel) = 'apple' THEN '0'
         WHEN LOWER(channel) = 'google' THEN '1'
         WHEN LOWER(channel) = 'facebook' THEN '2'
         WHEN LOWER(channel) = 'baidu' THEN '3'
         ELSE (regexp_match(url, '(&|^)channel_id=([^&]*)'))[2]
       END AS channel_id
FROM bid
WHERE (regexp_match(url, '(&|^)channel_id=([^&]*)'))[2] IS NOT NULL
   OR LOWER(channel) IN ('apple', 'google', 'facebook', 'baidu');

-- [q22] Split each bid's address.
SELECT auction, bidder, price, channel,
       split_part(url, '/', 4) AS dir1, split_part(url, '/', 5) AS dir2, split_part(url, '/', 6) AS dir3
FROM bid;

-- [append] The lake benchmark's jobs follow.
CREATE SINK bids FROM bid
WITH (connector = 'iceberg', warehouse.path = '${warehouse}', database.name = 'lake');

-- [upsert]
CREATE SINK bids AS SELECT DISTINCT ON (auction, bidder) * FROM bid ORDER BY auction, bidder, date_time DESC
WITH (connector = 'iceberg', warehouse.path = '${warehouse}', database.name = 'lake',
      type = 'upsert', primary_key = 'auction, bidder');

-- [written]
CREATE SOURCE written
WITH (connector = 'iceberg', warehouse.path = '${warehouse}', database.name = 'lake', table.name = 'bids');
