-- Card fraud, with state that stays the same size however long it runs.
--
--   psql -h localhost -p 5544 -f examples/fraud.sql
--   kcat -P -b localhost:9092 -t payments -l examples/payments.jsonl
--   psql -h localhost -p 5544 -c FLUSH -c 'TABLE bursts' -c 'TABLE impossible_travel'

CREATE TABLE cards (card bigint PRIMARY KEY, customer text);
INSERT INTO cards VALUES (1, 'Ada'), (2, 'Grace');

CREATE SOURCE payment_events (
  id bigint, card bigint, amount numeric(12,2), country text, paid_at timestamptz,
  WATERMARK FOR paid_at AS paid_at - INTERVAL '10 seconds'
) WITH (connector = 'kafka', topic = 'payments') FORMAT PLAIN ENCODE JSON;

-- A payment that is sent twice counts once. It keeps the customer that its card had at the time.
CREATE MATERIALIZED VIEW payments AS
SELECT p.*, c.customer
FROM (SELECT DISTINCT * FROM payment_events) p
LEFT JOIN cards FOR SYSTEM_TIME AS OF PROCTIME() c USING (card);

-- Five payments with one card in five minutes, checked every minute.
CREATE MATERIALIZED VIEW bursts AS
SELECT card, customer, window_end, count(*) AS payments, sum(amount) AS amount
FROM HOP(payments, paid_at, INTERVAL '1 minute', INTERVAL '5 minutes')
GROUP BY card, customer, window_end
HAVING count(*) >= 5
EMIT ON WINDOW CLOSE;

-- One card in two countries within two minutes.
CREATE MATERIALIZED VIEW impossible_travel AS
SELECT a.card, a.customer, a.country AS first_country, b.country AS second_country, b.paid_at
FROM payments a
JOIN payments b ON b.card = a.card AND b.country <> a.country
  AND b.paid_at BETWEEN a.paid_at AND a.paid_at + INTERVAL '2 minutes';

CREATE SINK burst_history AS SELECT card, customer, window_end, payments FROM bursts
WITH (connector = 'iceberg', type = 'append-only');
