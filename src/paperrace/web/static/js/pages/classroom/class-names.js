/** Telling a class from the name of its list or its challenge. */

/** @param {string} text */
function spacedWords(text) {
  return ` ${text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ")} `;
}

/** A lesson's link has the lesson's name, in some language, before the class's. @param {string} title @param {string} typed */
export function isNamedFor(title, typed) {
  return `, ${title}`.toLowerCase().endsWith(`, ${typed.trim()}`.toLowerCase());
}

/** As one that was renamed may. @param {string} title @param {string} typed */
export function mentions(title, typed) {
  return spacedWords(title).includes(spacedWords(typed));
}
