// The largest values as bars beside their labels.

import { element, keyedList, setText } from '../parts/dom.js';
import { grouped } from '../parts/format.js';

const MOST_BARS = 30;

function bar() {
  const label = element('span', { class: 'name' });
  const fill = element('span', { class: 'bar' });
  const value = element('span', { class: 'value' });
  return {
    node: element('li', {}, label, element('span', { class: 'track' }, fill), value),
    update(item) {
      setText(label, item.label);
      label.title = item.label;
      setText(value, item.text === null ? 'NULL' : grouped(item.text));
      fill.style.marginLeft = `${item.start * 100}%`;
      fill.style.width = `${item.length * 100}%`;
    },
  };
}

export function barChart(name) {
  const list = element('ol');
  const note = element('p', { class: 'quiet' });
  const show = keyedList(list, item => item.rank, bar);
  return {
    node: element('div', { class: 'bars', tabindex: 0, role: 'region', 'aria-label': `Chart of ${name}` }, list, note),
    update({ rows }, { measure, labelOf }) {
      const items = rows
        .map(row => ({ label: labelOf(row), text: row[measure], size: Number(row[measure]) }))
        .map(item => (Number.isFinite(item.size) ? item : { ...item, size: 0 }))
        .sort((first, second) => second.size - first.size || first.label.localeCompare(second.label))
        .slice(0, MOST_BARS);
      const least = Math.min(0, items.at(-1).size);
      const span = Math.max(0, items[0].size) - least || 1;
      show(items.map((item, rank) => ({
        ...item, rank, start: (Math.min(0, item.size) - least) / span, length: Math.abs(item.size) / span,
      })));
      setText(note, rows.length > MOST_BARS ? `These are the ${MOST_BARS} largest.` : '');
    },
  };
}
