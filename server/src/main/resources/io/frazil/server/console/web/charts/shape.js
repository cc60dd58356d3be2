// Which chart suits some rows.

import { element, setChildren, whenChanged } from '../parts/dom.js';
import { grouped, isNumber } from '../parts/format.js';
import { figures } from '../parts/messages.js';
import { barChart } from './bars.js';
import { seriesChart } from './series.js';

const TIME_KINDS = new Set(['timestamptz', 'timestamp', 'date']);

const isIdentifier = column => /(^|_)id$/i.test(column.name);

/**
 * Gives null if there is nothing to chart. Otherwise:
 *   kind      'series' over a time, 'bars' by labels, or the 'figures' of a single row
 *   time, labels, measure   columns, by index. The measure is the one named, or else the last number
 *   measures  the names to choose from
 *   order     what puts the rows that matter most first
 *   isSummary whether the rows look like totals rather than single events
 */
export function shapeOf({ columns, rows }, measureName) {
  const all = columns.map((column, index) => index);
  const time = columns.findIndex(column => TIME_KINDS.has(column.kind));
  let numbers = all.filter(index => isNumber(columns[index]) && !isIdentifier(columns[index]));
  let labels = all.filter(index => !numbers.includes(index) && !TIME_KINDS.has(columns[index].kind));
  if (time < 0 && labels.length === 0 && rows.length > 1) {
    [labels, numbers] = [numbers.slice(0, 1), numbers.slice(1)];
  }
  if (numbers.length === 0) {
    return null;
  }
  const measure = numbers.find(index => columns[index].name === measureName) ?? numbers.at(-1);
  // A time beside labels is an axis only if it comes before the numbers, as a group's key does.
  const overTime = time >= 0 && (labels.length === 0 || time < numbers[0]);
  return {
    kind: overTime ? 'series' : labels.length > 0 ? 'bars' : 'figures',
    time,
    labels,
    measure,
    measures: numbers.map(index => columns[index].name),
    order: { orderBy: columns[overTime ? time : measure].name, descending: true },
    isSummary: columns[0].name !== 'id',
    labelOf: row => labels.map(index => row[index] ?? 'NULL').join(' · '),
  };
}

function figuresChart() {
  const node = element('dl', { class: 'figures large' });
  const show = whenChanged(pairs => setChildren(node, figures(pairs)));
  return { node, update: ({ columns, rows }) => show(columns.map(({ name }, index) => [name, grouped(rows[0][index])])) };
}

/** Gives { node, update(frame, shape) }. */
export function chartFor({ kind }, name, signal) {
  return { series: seriesChart, bars: barChart, figures: figuresChart }[kind](name, signal);
}
