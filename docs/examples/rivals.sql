-- Each player's loss in a deal is shared among its winners, in proportion to what they gained.
WITH players AS (FROM 'players.parquet'),
gains AS (
    SELECT site, deal, time, name, net / sum(net) OVER (PARTITION BY site, deal, time) AS share
    FROM players
    WHERE net > 0
)
SELECT loser.name AS loser, winner.name AS winner, currency, round(sum(-loser.net * share), 2) AS lost
FROM players AS loser
JOIN gains AS winner
    ON winner.site = loser.site AND winner.deal = loser.deal AND winner.time IS NOT DISTINCT FROM loser.time
WHERE loser.net < 0
GROUP BY ALL
ORDER BY lost DESC, loser, winner
LIMIT 3;
