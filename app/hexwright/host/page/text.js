/** The page's texts and numbers in the browser's language. */

/** @type {Record<string, string>} */
let translations = {};

/** Fetches the translations. The host picks the language from the browser's list. */
export async function loadTranslations() {
  const { language, strings } = await (await fetch("strings.json")).json();
  document.documentElement.lang = language;
  translations = strings;
}

/**
 * Translates a text, and fills in its names in braces.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function _(text, values = {}) {
  return (translations[text] ?? text).replace(/\{(\w+)\}/g, (_whole, key) => String(values[key]));
}

/**
 * Writes a chance. Only what is certain rounds to 0 or 100.
 * @param {number} chance
 */
export function percent(chance) {
  const shown = chance > 0 && chance < 1 ? Math.min(0.99, Math.max(0.01, chance)) : chance;
  return shown.toLocaleString(document.documentElement.lang, { style: "percent" });
}

/** @param {number} risk The chance of losing a unit. */
export function riskText(risk) {
  return risk >= 1 ? "×" : percent(risk);
}
