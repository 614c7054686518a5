// The full-text indexes hold tokens that graphrec makes: see store/lucene.py. store/schema.py then makes those of stored items.
DROP INDEX item_words IF EXISTS;
CREATE FULLTEXT INDEX item_words FOR (item:Item) ON EACH [
  item._title, item._summary, item._body, item._authors, item._tags,
  item._lemmas, item._title_lemmas, item._capitals, item._source, item._address, item._stems
] OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

// A fetched article lies on the edge from its item to the feed, and only those who asked for it search it.
DROP INDEX article_words IF EXISTS;
CREATE FULLTEXT INDEX article_words FOR ()-[entry:FROM]-() ON EACH [
  entry._title, entry._summary, entry._body, entry._authors, entry._tags,
  entry._lemmas, entry._title_lemmas, entry._capitals, entry._source, entry._address, entry._stems
] OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

CALL db.awaitIndexes(600);
