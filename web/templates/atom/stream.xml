<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:gr="http://www.google.com/schemas/reader/atom/">
  <id>tag:google.com,2005:reader/{{ id|urlencode }}</id>
  <title>{{ items[0].origin.title if items and id.startswith('feed/') else id.rpartition('/')[2] }}</title>
  <updated>{{ date(updated) }}</updated>
  <author><name>graphrec</name></author>
  {% if continuation %}
  <gr:continuation>{{ continuation }}</gr:continuation>
  {% endif %}
  {% for item in items %}
  <entry>
    <id>{{ item.id }}</id>
    <title>{{ item.title }}</title>
    <published>{{ date(item.published) }}</published>
    <updated>{{ date(item.updated) }}</updated>
    {% if item.author %}
    <author><name>{{ item.author }}</name></author>
    {% endif %}
    {# Newsboat takes the state from these labels. A tag keeps its prefix, so that it cannot pass for one. #}
    {% for name in item.categories %}
    <category term="{{ name }}" scheme="http://www.google.com/reader/" label="{{ name.removeprefix('user/-/state/com.google/') }}"/>
    {% endfor %}
    {% if read not in item.categories %}
    <category term="user/-/state/com.google/fresh" scheme="http://www.google.com/reader/" label="fresh"/>
    {% endif %}
    <link rel="alternate" href="{{ item.alternate[0].href }}"/>
    {% for enclosure in item.enclosure %}
    <link rel="enclosure" href="{{ enclosure.href }}" type="{{ enclosure.type }}"/>
    {% endfor %}
    <content type="html">{{ item.content.content }}</content>
  </entry>
  {% endfor %}
</feed>
