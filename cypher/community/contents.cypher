// The concepts, tags and authors of the items with these $ids. For fitting only.
UNWIND $ids AS id
MATCH (item:Item {id: id})
RETURN collect([
  id, [(item)-[about:ABOUT]->(concept) | [concept.uri, about.weight]], coalesce(item.tags, []) + coalesce(item.authors, [])
]) AS contents
