// How many items wait for a story.
RETURN COUNT { (:_Unclustered) } AS waiting
