"""Whether a page, as it stands, is accessible in both themes, fits, and is translated."""

import re

from locations import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
ZOOMED = {"width": 683, "height": 328}
"""A small laptop at 200 %."""
NOT_ENGLISH = {
    "paperrace", "Letter", "SVG", "KML", "OpenStreetMap", "PNG", "PDF", "HTTPS", "Enter", "GeoJSON",
    "GPX", "FIT", "CSV", "Safari", "iPhone", "iPad", "WebAssembly",
}  # fmt: skip
VIOLATIONS = """async (only) => {
  // The tests' own sheet makes the page transparent, and axe would then pass any colours.
  const unpainted = document.adoptedStyleSheets.splice(0);
  const how = { resultTypes: ["violations"], preload: false, runOnly: only ?? undefined };
  const { violations } = await axe.run(how);
  document.adoptedStyleSheets = unpainted;
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
ALL_WORDS = """() => {
  const copy = document.body.cloneNode(true);
  copy.querySelectorAll("code, noscript, [lang]").forEach((each) => each.remove());
  const named = [...copy.querySelectorAll("[aria-label], [placeholder], [alt]")];
  const nodes = [...copy.querySelectorAll("*")].flatMap((each) => [...each.childNodes]);
  const texts = nodes.filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data);
  return [...texts, ...named.map((each) => [each.ariaLabel, each.placeholder, each.alt])].join(" ");
}"""
MISFITS = """async (width) => {
  await document.fonts.ready;
  const faults = document.documentElement.scrollWidth > width ? ["the page is too wide"] : [];
  const boxes = "button, .button, nav a, label, th, td, .card, dialog";
  const range = document.createRange();
  const sticksOut = (text, box, sides) =>
    sides.some(([low, high, slack]) =>
      text[low] < box[low] - slack || text[high] > box[high] + slack);
  const [ACROSS, DOWN] = [["left", "right", 1], ["top", "bottom", 6]];

  function faultOf(node) {
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    const box = node.parentElement.closest(boxes)?.getBoundingClientRect();
    let open = [ACROSS, DOWN];
    for (let at = node.parentElement; at !== document.body; at = at.parentElement) {
      const style = getComputedStyle(at);
      if (style.clipPath !== "none" || style.textOverflow === "ellipsis") return "";
      // What can be scrolled to is not lost.
      const flows = new Map([[ACROSS, style.overflowX], [DOWN, style.overflowY]]);
      open = open.filter((side) => !["auto", "scroll"].includes(flows.get(side)));
      const cutting = open.filter((side) => flows.get(side) !== "visible");
      if (sticksOut(text, at.getBoundingClientRect(), cutting)) return "is cut off";
      if (at.matches(boxes) && sticksOut(text, box, open)) return "sticks out";
      if (style.position === "fixed") break;
    }
    for (const { 0: word, index } of node.data.matchAll(/\\p{L}{5,}/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (range.getClientRects().length > 1) return `breaks inside ${word}`;
    }
    return "";
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const parent = node.parentElement;
    if (!node.data.trim() || parent.closest("svg, select, textarea, code, pre")) continue;
    const fault = parent.checkVisibility({ visibilityProperty: true }) && faultOf(node);
    if (fault) faults.push(`“${node.data.trim()}” ${fault}`);
  }
  const pen = document.createElement("canvas").getContext("2d");
  for (const field of document.querySelectorAll("select, input[placeholder]")) {
    const text = field.value ? field.selectedOptions?.[0].text : field.placeholder;
    const { font, paddingLeft } = getComputedStyle(field);
    pen.font = font;
    const room = field.clientWidth - 2 * parseFloat(paddingLeft) - (field.options ? 12 : 0);
    if (text && field.checkVisibility() && pen.measureText(text).width > room + 1)
      faults.push(`“${text}” is cut off`);
  }
  return faults;
}"""


def misfits(page):
    return page.evaluate(MISFITS, page.viewport_size["width"])


def misfits_when_zoomed(page):
    size = page.viewport_size
    page.set_viewport_size(ZOOMED)
    found = misfits(page)
    page.set_viewport_size(size)
    return [f"at 200 %, {each}" for each in found]


def violations(page):
    """Only the colours differ in the dark, so only their rules are run again."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    light = page.evaluate(VIOLATIONS, None)
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("() => getComputedStyle(document.body).colorScheme === 'dark'")
    dark = page.evaluate(VIOLATIONS, COLOUR_RULES)
    page.emulate_media(color_scheme="light")
    return light + [f"in the dark, {each}" for each in dark]


def english_in(page):
    """On a page in Russian."""
    return sorted(set(re.findall(r"[A-Za-z]{3,}", page.evaluate(ALL_WORDS))) - NOT_ENGLISH)


def faults_of(page):
    found = misfits(page) + violations(page)
    if page.get_attribute("html", "lang") == "ru" and not page.url.endswith("/docs"):
        found += english_in(page)
    return found


def check(page):
    assert faults_of(page) == [], page.url
