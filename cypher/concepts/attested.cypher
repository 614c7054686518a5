// Those of the $uris that $user may be told of. A learned variant of a name, and a name that was rejected, are on no
// item, so they are known only to those who may see one of the items that they were learned from.
UNWIND $uris AS uri
MATCH (concept:Concept {uri: uri})
WHERE concept._evidence IS NULL OR concept.matches IS NULL AND concept.retired IS NULL OR EXISTS {
  UNWIND concept._evidence AS id
  MATCH (item:Item {id: id})
  // include visible
  RETURN item
}
RETURN collect(uri) AS uris
