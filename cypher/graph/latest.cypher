// Does nothing. Sent to a cluster's leader, its bookmark stands for every write so far.
RETURN true AS latest
