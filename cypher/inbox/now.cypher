// The time by the clock that arrivals go by.
RETURN datetime.realtime() AS now
