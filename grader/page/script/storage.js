// What the page remembers in the browser. A private window or a platform's frame may forbid that.

const STORAGE_PREFIX = 'stackgrade:';

/**
 * @param {string} key
 * @returns {any} Null if nothing is kept.
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_PREFIX + key) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it is kept.
 */
export function remember(key, value) {
  try {
    localStorage.setItem(STORAGE_PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * A short name for any data. Pages opened from files share one store.
 * @param {unknown} data
 */
export function fingerprint(data) {
  let hash = 0;
  for (const letter of JSON.stringify(data))
    hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  return (hash >>> 0).toString(36);
}
