// The explorer's open transactions, from any process, oldest first. One stays listed for as long as it really runs.
SHOW TRANSACTIONS YIELD metaData, startTime, transactionId, elapsedTime
WHERE metaData.graphrec_explorer IS NOT NULL
RETURN metaData.graphrec_explorer AS ticket, elapsedTime.milliseconds / 1000.0 AS seconds
ORDER BY datetime(startTime), transactionId
