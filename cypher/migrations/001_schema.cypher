// Keys. MERGE is safe between writers only under a uniqueness constraint.
CREATE CONSTRAINT graphrec_id IF NOT EXISTS FOR (graph:Graphrec) REQUIRE graph.id IS UNIQUE;
CREATE CONSTRAINT ontology_name IF NOT EXISTS FOR (ontology:Ontology) REQUIRE ontology.name IS UNIQUE;
CREATE CONSTRAINT concept_uri IF NOT EXISTS FOR (concept:Concept) REQUIRE concept.uri IS UNIQUE;
CREATE CONSTRAINT item_id IF NOT EXISTS FOR (item:Item) REQUIRE item.id IS UNIQUE;
CREATE CONSTRAINT feed_url IF NOT EXISTS FOR (feed:Feed) REQUIRE feed.url IS UNIQUE;
CREATE CONSTRAINT user_name IF NOT EXISTS FOR (user:User) REQUIRE user.name IS UNIQUE;
CREATE CONSTRAINT phrase_text IF NOT EXISTS FOR (phrase:Phrase) REQUIRE phrase.text IS UNIQUE;

CREATE INDEX concept_ontology IF NOT EXISTS FOR (concept:Concept) ON concept.ontology;
CREATE INDEX item_time IF NOT EXISTS FOR (item:Item) ON item._time;
CREATE INDEX item_text IF NOT EXISTS FOR (item:Item) ON item._text;

// It holds names that were folded and stemmed beforehand.
CREATE FULLTEXT INDEX concept_names IF NOT EXISTS FOR (concept:Concept) ON EACH [concept._keys, concept._words]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

// Only users who can log in have this property, so they are found quickly among any number of imported ones.
CREATE INDEX user_admin IF NOT EXISTS FOR (user:User) ON user.admin;

// The key of named groups. Their names may repeat, so that nobody learns of a group by trying to make one.
CREATE CONSTRAINT group_id IF NOT EXISTS FOR (group:Group) REQUIRE group.id IS UNIQUE;

// The one node that keeps the model of all readers between processes.
CREATE CONSTRAINT crowd_id IF NOT EXISTS FOR (crowd:Crowd) REQUIRE crowd.id IS UNIQUE;

// The names that population has judged, so that it does not judge them again for every batch.
CREATE CONSTRAINT name_key IF NOT EXISTS FOR (name:Name) REQUIRE name.key IS UNIQUE;
// Wikidata's statements point to concepts by their ids.
CREATE INDEX concept_wikidata IF NOT EXISTS FOR (concept:Concept) ON concept.wikidata;

// A rule's id is a digest of its user and its clause.
CREATE CONSTRAINT rule_id IF NOT EXISTS FOR (rule:Rule) REQUIRE rule.id IS UNIQUE;

// Stories are found by their id.
CREATE CONSTRAINT story_id IF NOT EXISTS FOR (story:Story) REQUIRE story.id IS UNIQUE;

// A request finds its token by the hash of the secret.
CREATE CONSTRAINT token_hash IF NOT EXISTS FOR (token:Token) REQUIRE token._hash IS UNIQUE;

CALL db.awaitIndexes(600);
