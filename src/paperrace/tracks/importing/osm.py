"""OpenStreetMap's own data: an .osm file, or the JSON that Overpass answers with."""

from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

from paperrace.core.errors import BadInput
from paperrace.tracks.importing.geography import Survey
from paperrace.tracks.importing.geojson import tags_of
from paperrace.tracks.importing.source import Source
from paperrace.tracks.importing.tags import is_race_track, is_start

Item = dict[str, Any]


def from_osm_xml(root: Element) -> Source:
    def item(element: Element) -> Item:
        steps = [each.attrib for each in element.iterfind("nd")]
        return {
            "type": element.tag,
            **element.attrib,
            "tags": {each.get("k", ""): each.get("v") for each in element.iterfind("tag")},
            "nodes": [each.get("ref") for each in steps],
            "geometry": steps if any("lat" in each for each in steps) else None,
            "members": list(map(item, element.iterfind("member"))) if element in top else [],
        }

    top = set(root)
    items = [item(each) for each in root if each.get("action") != "delete"]
    return from_overpass(items, root.findtext("remark"))


def from_overpass(items: list[Item], remark: object) -> Source:
    if "error" in str(remark):
        said = " ".join(str(remark).split())[:200]
        raise BadInput("cut-off", "The answer is not whole. It says: “{remark}”", remark=said)
    try:
        survey = _surveyed(items)
    except (TypeError, AttributeError, LookupError):
        raise BadInput("bad-osm", "The OpenStreetMap data is laid out wrongly.") from None
    if not survey.lines:
        raise BadInput(
            "no-line",
            "The OpenStreetMap data has no ways with positions. "
            "Export them with their nodes, or with “out geom”.",
        )
    return survey.source()


def _surveyed(items: list[Item]) -> Survey:
    survey = Survey()
    found: dict[tuple[str, object], Item] = {}
    for item in items:
        # Overpass may give an element twice, once without its tags.
        known = found.setdefault((item["type"], item.get("id", id(item))), {"tags": {}})
        known |= {key: value for key, value in item.items() if value or value == 0}
    for relation in [item for item in found.values() if item["type"] == "relation"]:
        about = tags_of(relation["tags"])
        is_circuit = is_race_track(about)
        if is_circuit:
            survey.name = survey.name or about.get("name", "")
        for member in relation.get("members", ()):
            known = found.setdefault((member["type"], member["ref"]), {**member, "tags": {}})
            if is_circuit:
                known["tags"] = known["tags"] | {"type": "circuit", "role": member.get("role")}
            elif not known["tags"]:
                known["tags"] = about
    for item in found.values():
        tags = tags_of(item["tags"])
        if item["type"] == "node" and "lat" in item and "name" not in tags and is_start(tags):
            survey.add_mark((item["lon"], item["lat"]), tags)
        elif item["type"] == "way":
            nodes = item.get("geometry") or [found.get(("node", n)) for n in item.get("nodes", ())]
            # An export leaves out the nodes beyond its box.
            for is_placed, run in groupby(nodes, lambda node: bool(node and "lat" in node)):
                if is_placed:
                    survey.add_line([(node["lon"], node["lat"]) for node in run], tags)
    return survey
