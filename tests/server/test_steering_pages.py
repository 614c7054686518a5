import html
import re


def previewed(page):
    return re.findall(r'<a dir="auto"[^>]*>(.*?)</a>', page.partition("Your page would be")[2].partition("</ol>")[0])


def test_the_front_page_is_what_its_preview_showed(graph, client, reader):
    subjects = ["Golf", "Chess", "Opera"]
    graph.import_items({"id": n, "title": f"{subjects[n % 3]} bulletin {n}", "source": "Wire"} for n in range(60))
    for address, form, fields in [
        ("/preview?field=datalog&q=opera&effect=top", "/profile/rules", {"datalog": "opera", "effect": "top"}),
        ("/preview?field=mute&q=opera", "/profile/mutes", {"mute": "opera"}),
        ("/profile/preview?interest=chess", "/profile/follow", {"interest": "chess"}),
        ("/profile/preview?interest=chess&weight=-0.5", "/profile/follow", {"interest": "chess", "weight": -0.5}),
        ("/profile/preview?interest=chess", "/profile/unfollow", {"interest": "chess"}),
    ]:
        before, promised = client.headlines("/"), previewed(client.get(address).text)
        client.send(form, **fields)
        assert before != client.headlines("/") == promised, address

    page = client.get("/item/why?id=2").text
    assert "Unmute Opera." in page
    fields = {name: html.unescape(value) for name, value in re.findall(r'name="(action|target)" value="(.*?)"', page)}
    assert "Opera bulletin 2" in client.headlines(client.send("/steer", **fields).location)

    client.send("/item/rate", id="0", rating="10")
    assert client.notice()["text"] == "Liked. Stories about Golf will rank higher."
    client.undo()
    assert "nothing was learned" in reader.steering.learned("0").text
