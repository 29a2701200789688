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
