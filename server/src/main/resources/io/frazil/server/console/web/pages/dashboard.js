// The totals of the pipeline, and a live tile for each pinned relation.

import { addressOf, displayName, healthOf, keyOf, onCatalog } from '../data/catalog.js';
import { pinnedOf } from '../data/pins.js';
import { element, keyedList, setChildren, whenChanged } from '../parts/dom.js';
import { bytes, grouped, rate } from '../parts/format.js';
import { livePanel } from '../parts/live.js';
import { emptyBox, figures, heading } from '../parts/messages.js';

const MOST_TILES = 12;

const EXAMPLE = `CREATE TABLE visits (page text);
CREATE MATERIALIZED VIEW popular AS
  SELECT page, count(*) AS visits FROM visits GROUP BY page;
INSERT INTO visits VALUES ('home'), ('home'), ('pricing');`;

function totals(relations) {
  const sum = (members, name) => members.reduce((total, member) => total + BigInt(member[name] ?? 0), 0n);
  const sources = relations.filter(relation => relation.lag != null);
  const measured = sources.every(source => source.rate != null);
  const failing = relations.filter(relation => healthOf(relation) === 'bad').length;
  return [
    ['Records in', rate(measured ? sources.reduce((total, source) => total + source.rate, 0) : null)],
    ['Records applied', grouped(sum(sources, 'rows'))],
    ['Lag in records', grouped(sum(sources.filter(source => source.topic != null), 'lag'))],
    ['State', bytes(sum(relations, 'state_bytes'))],
    ['Failing', String(failing), failing > 0 ? 'bad' : null],
  ];
}

function noteFor(relationCount, pinnedCount) {
  if (pinnedCount > MOST_TILES) {
    return element('p', { class: 'quiet' }, `These are ${MOST_TILES} of ${pinnedCount}. Choose on a relation's own page whether it is here.`);
  }
  if (pinnedCount === 0 && relationCount > 0) {
    return emptyBox('Nothing on the dashboard', 'Materialized views appear here. Any other relation can be added from its own page.');
  }
  return pinnedCount === 0
    && emptyBox('No views yet', 'Each materialized view that you may read appears here, and moves as its data changes. Try this one.', EXAMPLE);
}

export function show(root, signal) {
  const summary = element('dl', { class: 'card figures' });
  const tiles = element('div', { class: 'tiles' });
  const note = element('div');
  const showTiles = keyedList(tiles, relation => keyOf(relation) + relation.kind, (relation, tileSignal) => ({
    node: livePanel(relation, element('a', { href: addressOf(relation) }, displayName(relation)), tileSignal),
  }), signal);
  const showSummary = whenChanged(pairs => setChildren(summary, figures(pairs)));
  const showNote = whenChanged(counts => setChildren(note, noteFor(...counts)));
  root.append(heading('Dashboard', 'Your views, as they change.'), summary, tiles, note);
  showSummary(totals([]).map(([name]) => [name, grouped(null)]));
  onCatalog(({ relations }) => {
    const pinned = pinnedOf(relations);
    showSummary(totals(relations));
    showTiles(pinned.slice(0, MOST_TILES));
    showNote([relations.length, pinned.length]);
  }, signal);
}
