// Note that the graph has items in these $languages.
UNWIND $languages AS code
MERGE (:_Language {code: code})
