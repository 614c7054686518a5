// All that $user has told graphrec, without logins. An item that they may no longer see is given by its id alone.
MATCH (user:User {name: $user})
RETURN
  user {.switched_off, .diversity, .exploration, .context_cleared} AS settings,
  COLLECT {
    MATCH (user)-[follows:FOLLOWS]->(interest:Concept|Phrase)
    WITH follows, interest, coalesce(interest.label, interest.text) AS label ORDER BY label, interest.uri
    RETURN {label: label, uri: coalesce(interest._same_as, interest.uri), weight: follows.weight, is_filter: follows.is_filter}
  } AS interests,
  COLLECT {
    MATCH (user)-[mutes:MUTES]->(muted)
    OPTIONAL MATCH (user)-[own:SUBSCRIBES|UNSUBSCRIBED]->(muted)
    WITH mutes, muted, own, coalesce(muted._same_as, muted.uri, muted.url, muted.text) AS target ORDER BY target
    RETURN mutes {.words, .until, .expression, target: target, label: coalesce(muted.label, own.title, muted.title, target),
                  kind: CASE WHEN muted:Concept THEN 'concept' WHEN muted:Feed THEN 'feed' ELSE 'words' END}
  } AS mutes,
  COLLECT {
    MATCH (user)-[subscription:SUBSCRIBES]->(feed)
    WHERE NOT feed.url STARTS WITH 'urn:'
    RETURN subscription {
      .section, .priority, .paused, .full_text,
      title: nullIf(subscription.title, subscription.address), url: split(feed.url, '#')[0]
    } ORDER BY feed.url
  } AS subscriptions,
  COLLECT {
    MATCH (user)-[:HAS_RULE]->(rule:Rule)
    WHERE rule.own OR NOT rule.enabled
    RETURN rule {.clause, .datalog, .own, .enabled, .effect} ORDER BY rule.clause, rule.effect
  } AS rules,
  COLLECT {
    MATCH (user)-[saved:SAVED_SEARCH]->(phrase)
    RETURN saved {.name, .options, .is_expression, query: phrase.text} ORDER BY saved.name
  } AS saved_searches,
  COLLECT {
    MATCH (user)-[:HAS_QUERY]->(saved)
    RETURN saved {.name, .query, .parameters} ORDER BY saved.name
  } AS saved_queries,
  COLLECT {
    MATCH (user)-[alert:ALERTS]->(target)
    RETURN alert {.id, .text, .hour, .zone, target: target.name} ORDER BY alert.id
  } AS alerts,
  COLLECT {
    MATCH (user)-[searched:SEARCHED]->(phrase)
    RETURN searched {.at, query: phrase.text} ORDER BY searched.at
  } AS searches,
  COLLECT {
    MATCH (user)-[mark:READ|OPENED|SKIPPED|RATED|SAVED|TAGGED|FOLLOWS_STORY|MUTES_STORY|SPLIT|PLAYED]->(item:Item)
    WITH item, mark ORDER BY type(mark), mark.tag
    WITH item, collect(mark {.at, .rating, .tag, .cleared, .seconds, kind: toLower(type(mark))}) AS marks
    CALL (item) {
      WITH item
      // include visible
      RETURN count(*) > 0 AS visible
    }
    // A copy stands for the item that it was made from.
    WITH item, marks, visible, [mark IN marks | mark.kind] AS kinds,
         coalesce(head([(item)-[entry:FROM]->() | entry._original]), item.id) AS id, {
           // include own
           id: item.id
         }.own AS own
    WITH *, coalesce(own.published, item.published) AS published
    RETURN CASE
      WHEN NOT visible THEN {id: id, marks: marks}
      WHEN item.title <> '' AND all(kind IN kinds WHERE kind IN ['read', 'skipped'])
        THEN item {.title, .url, .source, id: id, published: published, marks: marks}
      ELSE item {
        .title, .url, .summary, .image, .audio, .section, .source, .language, .authors, .tags,
        id: id, content: coalesce(own.content, item.content), published: published,
        html: CASE WHEN 'saved' IN kinds OR 'tagged' IN kinds THEN coalesce(own.html, item.html) END, marks: marks
      }
    END ORDER BY id, item.id
  } AS items
