/** The race as a PNG. The browser writes the names, since it has fonts that the server lacks. */

import { request } from "../../lib/api.js";
import { download, html } from "../../lib/dom.js";

const PIXELS_PER_MM = 8;
const LONGEST_SIDE = 4000;

/** @param {string} address The server's SVG of the race. @param {string} name */
export async function savePicture(address, name) {
  const markup = await (await request(address, undefined, { raw: true })).text();
  const drawing = /** @type {SVGSVGElement} */ (
    new DOMParser().parseFromString(markup, "image/svg+xml").querySelector("svg")
  );
  const { width, height } = drawing.viewBox.baseVal;
  const scale = Math.min(PIXELS_PER_MM, LONGEST_SIDE / Math.max(width, height));
  const canvas = html("canvas", {
    width: Math.round(width * scale),
    height: Math.round(height * scale),
  });
  drawing.setAttribute("width", String(canvas.width));
  drawing.setAttribute("height", String(canvas.height));

  // An SVG that is drawn as an image cannot use the page's fonts, so its text is lifted out.
  const holder = document.body.appendChild(html("div", { class: "unseen" }, drawing));
  const texts = [...drawing.querySelectorAll("text")].map((text) => {
    const font = `${text.getAttribute("font-size")}px ${text.getAttribute("font-family")}`;
    const lifted = {
      words: text.textContent,
      font,
      fill: text.getAttribute("fill"),
      place: text.getCTM(),
    };
    text.remove();
    return lifted;
  });
  holder.remove();

  const source = new Blob([new XMLSerializer().serializeToString(drawing)], {
    type: "image/svg+xml",
  });
  const image = html("img", { src: URL.createObjectURL(source) });
  await Promise.all([image.decode(), ...texts.map(({ font }) => document.fonts.load(font))]);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(image, 0, 0);
  for (const { words, font, fill, place } of texts) {
    if (place) pen.setTransform(place.a, place.b, place.c, place.d, place.e, place.f);
    pen.font = font;
    pen.fillStyle = fill ?? "";
    pen.fillText(words ?? "", 0, 0);
  }
  canvas.toBlob((blob) => blob && download(blob, `${name}.png`));
}
