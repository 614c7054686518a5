// All that $user has told graphrec: interests, mutes, rules with an effect, every rating and tag, and the latest $limit of each other kind of event.
MATCH (user:User {name: $user})
RETURN
  user.switched_off AS switched_off,
  user.context_cleared.epochMillis / 1000.0 AS context_cleared,
  user._visited.epochMillis / 1000.0 AS visited,
  user._last_visit.epochMillis / 1000.0 AS last_visit,
  coalesce(user._passed, [])[..$limit] AS passed,
  [(user)-[:FOLLOWS_STORY]->(item) | [item.id, item._revision]] AS stories,
  [(user)-[:SPLIT]->(item) | item.id] AS split,
  COLLECT {
    MATCH (user)-[follows:FOLLOWS]->(interest)
    WITH follows, interest, coalesce(interest.label, interest.text) AS label ORDER BY toLower(label)
    RETURN [label, follows.weight, coalesce(interest._same_as, interest.uri), coalesce(follows.is_filter, false),
            follows._embedding]
  } AS interests,
  user {.diversity, .exploration} AS variety,
  COLLECT {
    MATCH (user)-[mutes:MUTES]->(muted)
    OPTIONAL MATCH (user)-[own:SUBSCRIBES|UNSUBSCRIBED]->(muted)
    WITH mutes, muted, coalesce(muted.label, muted.text, own.title, muted.title, muted.url) AS label ORDER BY toLower(label)
    RETURN [CASE WHEN muted:Concept THEN 'concept' WHEN muted:Feed THEN 'feed' ELSE 'words' END,
            coalesce(muted._same_as, muted.uri, muted.url, muted.text), label, coalesce(muted.text, mutes.words), mutes.until,
            mutes.expression]
  } + COLLECT {
    MATCH (user)-[:MUTES_STORY]->(item)
    RETURN ['story', item.id, coalesce(item.title, item.id), null, null, null] ORDER BY item.title, item.id
  } AS mutes,
  COLLECT {
    MATCH (user)-[:HAS_RULE]->(rule:Rule)
    WHERE rule.effect IS NOT NULL
    RETURN rule {.id, .clause, .datalog, .sentence, .own, .enabled, .effect, .expression} ORDER BY rule.id
  } AS rules,
  [(user)-[share:SUBSCRIBES]->(feed) | [feed.url, share.section, share.priority, nullIf(share.title, share.address)]] AS subscriptions,
  [user._articles] + [(user)-[share:SUBSCRIBES|UNSUBSCRIBED {full_text: true}]->(feed) | [feed.url, share._full_text_since]] AS articles,
  COLLECT {
    // Saving counts as a rating of $saved_rating, unless the user gave one.
    MATCH (user)-[verdict:RATED|SAVED]->(item)
    WHERE verdict:RATED OR NOT EXISTS { (user)-[:RATED]->(item) }
    WITH item, verdict, coalesce(verdict.at.epochMillis, 0) / 1000.0 AS time ORDER BY time, item.id
    RETURN [item.id, item._revision, time, coalesce(verdict.rating, $saved_rating), verdict:SAVED]
  } AS rated,
  COLLECT {
    MATCH (user)-[tagged:TAGGED]->(item)
    RETURN [tagged.tag, item.id, item._revision, tagged.at.epochMillis / 1000.0] ORDER BY tagged.at, item.id
  } AS tags,
  COLLECT {
    MATCH (user)-[opened:OPENED]->(item)
    WHERE opened.cleared IS NULL
    RETURN [item.id, item._revision, opened.at.epochMillis / 1000.0] ORDER BY opened.at DESC, item.id LIMIT $limit
  } AS opened,
  COLLECT {
    MATCH (user)-[skipped:SKIPPED]->(item)
    WHERE skipped.cleared IS NULL AND NOT EXISTS { (user)-[:OPENED]->(item) }
    RETURN [item.id, item._revision, skipped.at.epochMillis / 1000.0] ORDER BY skipped.at DESC, item.id LIMIT $limit
  } AS skipped,
  COLLECT {
    MATCH (user)-[searched:SEARCHED]->(phrase)
    RETURN [phrase.text, searched.at.epochMillis / 1000.0] ORDER BY searched.at DESC LIMIT 20
  } AS searched
