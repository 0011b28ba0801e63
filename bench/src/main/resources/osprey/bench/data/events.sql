-- like-contains
SELECT count(*) FROM events WHERE url LIKE '%checkout%';

-- like-several
SELECT country, count(*), min(title) FROM events
WHERE url LIKE 'https://www.%/shop/%item=1%' AND user_agent NOT LIKE '%Bot%'
GROUP BY country ORDER BY country;

-- like-any-case
SELECT device, count(*) FROM events WHERE title ILIKE '%KA%café' GROUP BY device ORDER BY device;

-- regex-match
SELECT count(*) FROM events WHERE regexp_like(url, '/(news|video)/[a-z]+\?item=[0-9]{5}$');

-- regex-replace
SELECT regexp_replace(referrer, '^https?://(?:www\.)?([^/]+)/.*$', '\1') AS site, count(*) AS visits,
  avg(length(referrer))
FROM events WHERE referrer IS NOT NULL GROUP BY 1 ORDER BY visits DESC, site LIMIT 25;

-- split-text
SELECT split_part(email, '@', 2) AS provider, count(*) AS people FROM events WHERE email IS NOT NULL
GROUP BY 1 ORDER BY people DESC, provider LIMIT 10;

-- distinct-number
SELECT count(DISTINCT user_id) FROM events;

-- distinct-text
SELECT count(DISTINCT url) FROM events;

-- distinct-grouped
SELECT country, kind, count(DISTINCT user_id), count(DISTINCT session_id), sum(revenue) FROM events
GROUP BY country, kind ORDER BY country, kind;

-- groups-text
SELECT url, count(*) AS hits FROM events GROUP BY url ORDER BY hits DESC, url LIMIT 10;

-- groups-mixed
SELECT user_id, address, count(*) AS hits, sum(bytes_sent), avg(duration) FROM events
GROUP BY user_id, address ORDER BY hits DESC, user_id, address LIMIT 10;

-- groups-hourly
SELECT date_trunc('hour', happened_at), device, count(*), max(search_phrase) FROM events
WHERE status = 200 GROUP BY 1, 2 ORDER BY 1, 2 LIMIT 100;

-- top-text
SELECT title, id FROM events ORDER BY title, id LIMIT 10;

-- top-whole-rows
SELECT * FROM events WHERE tags LIKE '%ka%' ORDER BY happened_at DESC, id LIMIT 10;

-- window-latest
SELECT kind, count(*) FROM (
  SELECT kind, row_number() OVER (PARTITION BY user_id ORDER BY happened_at DESC, id) AS recency
  FROM events) AS ranked
WHERE recency = 1 GROUP BY kind ORDER BY kind;

-- window-previous
SELECT previous, kind, count(*) FROM (
  SELECT kind, lag(kind) OVER (PARTITION BY session_id ORDER BY happened_at, id) AS previous
  FROM events) AS steps
GROUP BY previous, kind ORDER BY previous, kind;

-- window-moving
SELECT country, max(recent) FROM (
  SELECT country, sum(bytes_sent) OVER (
    PARTITION BY city ORDER BY happened_at, id ROWS BETWEEN 9 PRECEDING AND CURRENT ROW) AS recent
  FROM events) AS traffic
GROUP BY country ORDER BY country;
