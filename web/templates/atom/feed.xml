<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ id }}</id>
  <title>{{ title }} · graphrec</title>
  <updated>{{ updated.isoformat() }}</updated>
  <author><name>graphrec</name></author>
  <link rel="alternate" href="{{ home }}"/>
  <link rel="self" href="{{ itself }}"/>
  {% for entry in entries %}
  <entry>
    <id>{{ entry.id }}</id>
    <title>{{ entry.title }}</title>
    <updated>{{ entry.updated.isoformat() }}</updated>
    {% for author in entry.authors %}
    <author><name>{{ author }}</name></author>
    {% endfor %}
    <link rel="alternate" href="{{ entry.link }}"/>
    {% if entry.audio|web_link %}
    <link rel="enclosure" href="{{ entry.audio|web_link }}"/>
    {% endif %}
    <summary>{{ entry.summary }}</summary>
    <content type="html">{{ entry.html }}</content>
  </entry>
  {% endfor %}
</feed>
