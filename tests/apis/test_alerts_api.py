from receivers import Webhook


def test_alerts_are_managed_and_an_address_is_never_given_back(graph, member):
    with Webhook() as webhook, Webhook("127.0.0.2") as private:
        assert "private" in member.api("PUT", "/alerts/targets", name="hook", address=private.address).json["message"]
        member.api("PUT", "/alerts/targets", name="hook", address=webhook.address)
        alert = member.api("PUT", "/alerts", text="tea").json
        graph.import_items([{"id": "tea", "title": "Tea is dear"}])
        assert member.api("POST", "/alerts/send").json == {"stories": 1}
    target = {"name": "hook", "service": "JSON", "error": None, "waiting": 0, "retry": None}
    assert member.api("GET", "/alerts/targets").json["results"] == [target]
    assert member.api("GET", "/alerts/sent").json["results"][0]["item"]["id"] == "tea"
    assert member.api("GET", "/alerts").json["results"] == [alert]
    assert [member.api("DELETE", "/alerts", alert=alert["id"]).status_code for _ in range(2)] == [204, 404]
