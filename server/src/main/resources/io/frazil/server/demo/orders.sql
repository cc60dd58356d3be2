CREATE SOURCE IF NOT EXISTS orders_stream (id bigint, region text, amount numeric(12,2), order_time timestamptz)
WITH (connector='kafka', topic='orders') FORMAT PLAIN ENCODE JSON;

CREATE MATERIALIZED VIEW IF NOT EXISTS live_metrics AS
SELECT region, COUNT(*) as orders, SUM(amount) as revenue
FROM orders_stream WHERE order_time > NOW()-INTERVAL '5 minutes'
GROUP BY region;

CREATE MATERIALIZED VIEW IF NOT EXISTS revenue_by_minute AS
SELECT date_trunc('minute', order_time) AS minute, count(*) AS orders, sum(amount) AS revenue
FROM orders_stream
GROUP BY 1;

CREATE SINK IF NOT EXISTS orders_to_iceberg AS SELECT * FROM orders_stream
WITH (connector='iceberg', type='append-only');
