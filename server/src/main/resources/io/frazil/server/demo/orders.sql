-- The retentions and the snapshots' age keep a demo that is left running small.
CREATE TOPIC IF NOT EXISTS orders WITH (retention = '1 hour');

CREATE SOURCE IF NOT EXISTS orders_stream (id bigint, region text, amount numeric(12,2), order_time timestamptz)
WITH (connector='kafka', topic='orders') FORMAT PLAIN ENCODE JSON;

CREATE MATERIALIZED VIEW IF NOT EXISTS live_metrics WITH (change_retention = '1 minute') AS
SELECT region, COUNT(*) as orders, SUM(amount) as revenue
FROM orders_stream WHERE order_time > NOW()-INTERVAL '5 minutes'
GROUP BY region;

CREATE MATERIALIZED VIEW IF NOT EXISTS orders_per_second WITH (change_retention = '1 minute') AS
SELECT second, count(*) AS orders
FROM (SELECT date_trunc('second', order_time) AS second FROM orders_stream)
WHERE second BETWEEN now() - INTERVAL '2 minutes' AND now() - INTERVAL '1.5 seconds'
GROUP BY second;

CREATE MATERIALIZED VIEW IF NOT EXISTS revenue_by_minute WITH (change_retention = '1 minute') AS
SELECT date_trunc('minute', order_time) AS minute, count(*) AS orders, sum(amount) AS revenue
FROM orders_stream
GROUP BY 1;

CREATE MATERIALIZED VIEW IF NOT EXISTS totals WITH (change_retention = '1 minute') AS
SELECT sum(orders) AS orders, sum(revenue) AS revenue, round(sum(revenue) / sum(orders), 2) AS average_order,
  max(revenue) AS best_minute
FROM revenue_by_minute;

CREATE SINK IF NOT EXISTS orders_to_iceberg AS SELECT * FROM orders_stream
WITH (connector='iceberg', type='append-only', snapshot_expiration_max_age_millis = 600000);
