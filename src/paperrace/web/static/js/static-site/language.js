/** The language of a page that was made before anyone asked for it. */

/** @param {string | null | undefined} chosen From the menu. @param {string[]} known */
export function wantedLanguage(chosen, known) {
  const stem = (/** @type {string} */ tag) => tag.split("-")[0];
  for (const tag of [chosen ?? "", ...navigator.languages]) {
    const alike = known.filter((each) => stem(each) === stem(tag));
    if (alike.length) return alike.includes(tag) ? tag : alike.sort()[0];
  }
  return "en";
}
