// Which relations the dashboard shows: materialized views, unless this browser has been told otherwise.

import { keyOf } from './catalog.js';

const PINS = 'frazil.pins';

const stored = () => JSON.parse(localStorage.getItem(PINS) ?? '{}');

export const isPinned = relation => stored()[keyOf(relation)] ?? relation.kind === 'materialized view';

export function setPinned(relation, pinned) {
  localStorage.setItem(PINS, JSON.stringify({ ...stored(), [keyOf(relation)]: pinned }));
}

/** Those that were pinned by hand come first. */
export function pinnedOf(relations) {
  const pins = stored();
  const byHand = relation => (pins[keyOf(relation)] ? 1 : 0);
  return relations.filter(isPinned).sort((first, second) => byHand(second) - byHand(first));
}
