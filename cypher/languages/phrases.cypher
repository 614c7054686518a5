// The words that anyone follows.
MATCH (phrase:Phrase)
WHERE EXISTS { (phrase)<-[:FOLLOWS]-() }
RETURN collect(phrase.text) AS phrases
