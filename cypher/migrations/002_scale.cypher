// What large graphs and several workers need.

// What workers keep for each other for a while.
CREATE INDEX transient_expires IF NOT EXISTS FOR (node:_Transient) ON node.expires;
CREATE CONSTRAINT keepsake_key IF NOT EXISTS FOR (keepsake:_Keepsake) REQUIRE keepsake.key IS UNIQUE;
CREATE CONSTRAINT addition_id IF NOT EXISTS FOR (addition:_Addition) REQUIRE addition.id IS UNIQUE;
CREATE INDEX addition_user IF NOT EXISTS FOR (addition:_Addition) ON addition.user;

// Holds the entries of feeds alone, so that a purge does not walk past every old item of a catalogue.
CREATE INDEX entry_time IF NOT EXISTS FOR (item:Item) ON (item._time, item._fingerprint);

// Writing an item's annotations gives it the graph's next serial number, so that what has changed is found at once.
MATCH (graph:Graphrec {id: 1})
SET graph.serial = coalesce(graph.serial, 0), graph.lineage = coalesce(graph.lineage, randomUUID());
CREATE INDEX item_serial IF NOT EXISTS FOR (item:Item) ON item._serial;
CREATE INDEX item_section IF NOT EXISTS FOR (item:Item) ON item.section;

CALL db.awaitIndexes(600);
