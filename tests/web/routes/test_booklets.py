import pypdfium2
from visitors import EASY


def text_of(answer):
    assert answer.status_code == 200, answer.text
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(answer.content)]


def test_an_address_always_gives_the_same_booklet(visitor):
    first, again, other = (
        text_of(visitor().get(f"/api/sheets.pdf?new=1&cell=10{more}"))
        for more in ("", "", "&seed=9")
    )
    assert first == again != other


def test_the_code_box_takes_a_label_and_a_link(visitor):
    person = visitor()
    found = person.get(
        "/api/find-track", params={"text": f"{person.base_url}/t/{EASY}?rules=vector"}
    )
    assert (found.json()["id"], found.json()["rules"]) == (EASY, "vector")
    sent = person.get("/t", params={"code": f"Code {EASY.replace('-', '.')}."})
    assert sent.headers["location"] == f"t/{EASY}"
    assert (
        person.get("/api/find-track", params={"text": "Code NM0-008"}).json()["code"] == "bad-code"
    )


def test_a_booklet_prints_its_number_and_its_key_can_be_printed_alone(visitor):
    for address in "sheets.pdf?new=1&cell=10", "puzzles.pdf?count=1&rules=family-vector":
        whole = text_of(visitor().get(f"/api/{address}&seed=9&answers=true"))
        assert ["Booklet 9 · 1 " in page for page in whole] == [True, True]
        assert text_of(visitor().get(f"/api/{address}&seed=9&key=true")) == whole[1:]


def test_an_address_with_a_last_slash_leads_to_its_page(visitor):
    person = visitor()
    for asked, meant in ("campaign/", "campaign"), (f"t/{EASY}/?cell=7", f"t/{EASY}?cell=7"):
        answer = person.get(f"/{asked}", follow_redirects=True)
        assert (answer.status_code, answer.url) == (200, f"{person.base_url}/{meant}")
    assert person.get("/nothing/", follow_redirects=True).status_code == 404
