/** A language's files are fetched when it is first used, and kept from then on. */

import { wantedLanguage } from "../../static/js/static-site/language.js";
import { ROOT, recallFacts } from "../../static/js/static-site/store.js";
import { storedFile } from "./files.js";
import { FILES } from "./release.js";

export const LANGUAGES = Object.keys(FILES).flatMap(
  (path) => path.match(/^languages\/(.*)\.json$/)?.[1] ?? [],
);
/** @type {Map<string, Promise<unknown>>} */
const storing = new Map();

/** @param {string} language */
export function storeLanguage(language) {
  if (!storing.has(language)) {
    const files = [`languages/${language}.json`, `index-${language}.html`];
    const stored = Promise.all(files.map(storedFile));
    stored.catch(() => storing.delete(language));
    storing.set(language, stored);
  }
  return storing.get(language);
}

/** Those that this or an older version has fetched. */
export async function usedLanguages() {
  const found = await Promise.all(
    LANGUAGES.map((each) => caches.match(`${ROOT}languages/${each}.json`)),
  );
  return LANGUAGES.filter((_each, index) => found[index]);
}

/** A device may be set to a new language while it has no network. Then an older one has to do. */
export async function languageInUse() {
  const [chosen] = await recallFacts("language");
  const language = wantedLanguage(chosen, LANGUAGES);
  try {
    await storeLanguage(language);
    return language;
  } catch (error) {
    const [other] = (await usedLanguages()).filter((each) => each !== language);
    if (!other) throw error;
    return other;
  }
}
