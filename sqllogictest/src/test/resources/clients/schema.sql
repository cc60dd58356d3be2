CREATE TABLE orders (
  id bigint PRIMARY KEY, region text NOT NULL DEFAULT 'east', amount numeric(10,2), placed timestamptz DEFAULT now(),
  quantity int CHECK (quantity > 0)
);
CREATE TABLE kinds (
  a bool DEFAULT true, b int2, c float4, d float8, e numeric, f varchar(12), g char(3), h bytea, i uuid, j date, k time(2),
  l timestamp, m interval, n jsonb, o json, p int[], q varchar(4)[], "Odd Name" text
);
CREATE SCHEMA sales;
CREATE TABLE sales.lines (
  order_id bigint, line int, price int, doubled int GENERATED ALWAYS AS (price * 2) STORED, PRIMARY KEY (order_id, line)
);
CREATE VIEW large AS SELECT id, amount FROM orders WHERE amount > 100;
CREATE MATERIALIZED VIEW revenue AS SELECT region, sum(amount) AS total FROM orders GROUP BY region;
CREATE INDEX by_region ON orders (region, placed DESC) INCLUDE (amount);
CREATE INDEX ON revenue (total);
COMMENT ON TABLE orders IS 'What customers bought';
COMMENT ON COLUMN orders.amount IS 'In euros';
COMMENT ON MATERIALIZED VIEW revenue IS 'By region';
COMMENT ON SCHEMA sales IS 'The shop';
