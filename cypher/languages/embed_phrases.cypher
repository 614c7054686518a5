// Replace the embeddings of followed words. $phrases are pairs of a text and its embedding.
UNWIND $phrases AS pair
MATCH (user:User)-[follows:FOLLOWS]->(:Phrase {text: pair[0]})
WHERE follows._embedding IS NOT NULL
SET user._revision = randomUUID(), follows._embedding = pair[1]
