from graphrec.cache import Cache


def test_a_full_cache_drops_its_oldest_entries_by_their_weight():
    cache, loaded = Cache(10, len), []

    def get(*keys):
        return cache.many(keys, lambda missing: loaded.extend(missing) or {key: key for key in missing})

    get("four", "three")
    assert get("four", "two") == {"four": "four", "two": "two"}
    get("three", "two", "four")
    assert loaded == ["four", "three", "two", "four"]
    assert get("far too long to keep") == {"far too long to keep": "far too long to keep"}
