-- An order dashboard: live figures, a ranking for each hour, and finished minutes in Iceberg.
--
--   psql -h localhost -p 5544 -f examples/order-dashboard.sql
--
-- Then send records like this one to the topic "orders", with the current time:
--
--   {"id": 1, "region": "east", "amount": 19.99, "order_time": "2026-06-01T12:00:00Z"}

CREATE SOURCE orders_stream (
  id bigint, region text, amount numeric(12,2), order_time timestamptz,
  WATERMARK FOR order_time AS order_time - INTERVAL '5 seconds'
) WITH (connector = 'kafka', topic = 'orders') FORMAT PLAIN ENCODE JSON;

-- Orders leave this view by the clock, also while none arrive.
CREATE MATERIALIZED VIEW live_metrics AS
SELECT region, count(*) AS orders, sum(amount) AS revenue
FROM orders_stream WHERE order_time > now() - INTERVAL '5 minutes'
GROUP BY region;

-- The current hour's ranking changes with each order.
CREATE MATERIALIZED VIEW top_regions AS
SELECT * FROM (
  SELECT window_start AS hour, region, sum(amount) AS revenue,
    rank() OVER (PARTITION BY window_start ORDER BY sum(amount) DESC) AS place
  FROM TUMBLE(orders_stream, order_time, INTERVAL '1 hour')
  GROUP BY window_start, region
) WHERE place <= 3;

-- Each minute is written once, when it is complete.
CREATE SINK revenue_history AS
SELECT window_start AS minute, region, count(*) AS orders, sum(amount)::numeric(18,2) AS revenue
FROM TUMBLE(orders_stream, order_time, INTERVAL '1 minute')
GROUP BY window_start, region
EMIT ON WINDOW CLOSE
WITH (connector = 'iceberg', type = 'append-only');
