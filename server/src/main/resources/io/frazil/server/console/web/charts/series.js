// Values over time: a line for each label, or columns if there are few values.

import uPlot from '../lib/uplot.js';
import { element, setChildren } from '../parts/dom.js';
import { grouped, short } from '../parts/format.js';
import { onTheme } from '../parts/theme.js';

const MOST_LINES = 8;
const MOST_COLUMNS = 40;

/** From which number of seconds between ticks on an axis has which format. */
const TICK_FORMATS = [
  [86_400 * 365, '{YYYY}'], [86_400 * 28, '{MMM} {YYYY}'], [86_400, '{MMM} {D}'], [3600 * 6, '{WWW} {HH}:{mm}'],
  [60, '{HH}:{mm}'], [1, '{HH}:{mm}:{ss}'], [0.001, '{mm}:{ss}.{fff}'],
];

const colour = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** A date or a timestamp without a zone is read as local time, in which the axis is labelled. */
function secondsOf(text) {
  const iso = text?.length === 10 ? `${text}T00:00` : text?.replace(' ', 'T').replace(/(:\d\d[.\d]*[+-]\d\d)$/, '$1:00');
  return Date.parse(iso) / 1000;
}

/** Gives the times in order, and for each label its values at those times, as SQL's text. */
function pivot({ columns, rows }, { time, measure, labels, labelOf }) {
  const timeTexts = new Map();
  const byLabel = new Map();
  let repeats = false;
  for (const row of rows) {
    const seconds = secondsOf(row[time]);
    if (Number.isFinite(seconds)) {
      const label = labels.length > 0 ? labelOf(row) : columns[measure].name;
      const values = byLabel.get(label) ?? new Map();
      repeats ||= values.has(seconds);
      timeTexts.set(seconds, row[time]);
      byLabel.set(label, values.set(seconds, row[measure]));
    }
  }
  const times = [...timeTexts.keys()].sort((first, second) => first - second);
  const lines = [...byLabel.keys()].sort().slice(0, MOST_LINES)
    .map(label => ({ label, texts: times.map(seconds => byLabel.get(label).get(seconds) ?? null) }));
  const notes = [
    byLabel.size > MOST_LINES && `${MOST_LINES} of ${byLabel.size} lines`,
    repeats && 'of rows with the same time, one is drawn',
  ];
  return { times, timeTexts, lines, note: notes.filter(note => note).join('; ') };
}

const numberOf = text => (text !== null && Number.isFinite(Number(text)) ? Number(text) : null);

/** Columns need half a step of room at each end. */
function timeRange(plot, least, most, asColumns) {
  const times = plot.data[0];
  const room = times.length < 2 ? 30 : asColumns ? (most - least) / (times.length - 1) / 2 : 0;
  return [times[0] - room, times.at(-1) + room];
}

function optionsFor(lineCount, asColumns, onCursor) {
  const axis = { stroke: () => colour('--quiet'), font: `12px ${colour('--font')}`, ticks: { show: false } };
  const line = index => ({
    stroke: () => colour(`--series-${index}`),
    fill: lineCount === 1 ? () => colour('--series-0') + (asColumns ? 'd9' : '1f') : undefined,
    width: asColumns ? 0 : 2,
    spanGaps: true,
    points: { show: plot => !asColumns && plot.data[0].length <= MOST_COLUMNS, size: 5, fill: () => colour(`--series-${index}`) },
    ...(asColumns && { paths: uPlot.paths.bars({ size: [0.7, 56], radius: 0.1 }) }),
  });
  return {
    width: 300,
    height: 150,
    padding: [10, 24, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    hooks: { setCursor: [onCursor] },
    scales: {
      x: { range: (plot, least, most) => timeRange(plot, least, most, asColumns) },
      y: { range: (plot, least, most) => uPlot.rangeNum(Math.min(0, least), Math.max(0, most), 0.1, true) },
    },
    axes: [
      { ...axis, size: 28, space: 64, grid: { show: false }, values: TICK_FORMATS },
      { ...axis, size: 52, grid: { stroke: () => colour('--line'), width: 1 }, values: (plot, ticks) => ticks.map(short) },
    ],
    series: [{}, ...Array.from({ length: lineCount }, (unused, index) => line(index))],
  };
}

export function seriesChart(name, signal) {
  const canvas = element('div', { class: 'canvas', role: 'img', 'aria-label': `Chart of ${name}. Its table has the values.` });
  const legend = element('p', { class: 'legend' });
  let plot = null;
  let layout = null;
  let data = null;

  /** The values under the pointer, or else the newest. */
  function showLegend() {
    const index = Math.min(plot?.cursor.idx ?? Infinity, data.times.length - 1);
    setChildren(legend,
      data.lines.map(({ label, texts }, number) =>
        element('span', { class: `series-${number}` }, `${label} `, element('strong', {}, grouped(texts[index])))),
      data.note && element('span', { class: 'quiet' }, data.note),
      element('span', { class: 'quiet time' }, data.timeTexts.get(data.times[index]) ?? 'No row has a time.'));
  }

  const resize = () => plot?.setSize({ width: canvas.clientWidth, height: canvas.clientHeight });
  const sizes = new ResizeObserver(resize);
  sizes.observe(canvas);
  onTheme(() => plot?.redraw(), signal);
  signal.addEventListener('abort', () => {
    sizes.disconnect();
    plot?.destroy();
  });
  return {
    node: element('div', { class: 'series' }, legend, canvas),
    update(frame, shape) {
      data = pivot(frame, shape);
      const values = [data.times, ...data.lines.map(({ texts }) => texts.map(numberOf))];
      const asColumns = data.lines.length === 1 && data.times.length <= MOST_COLUMNS;
      if (layout === `${data.lines.length} ${asColumns}`) {
        plot?.setData(values);
      } else {
        layout = `${data.lines.length} ${asColumns}`;
        plot?.destroy();
        plot = data.lines.length > 0 ? new uPlot(optionsFor(data.lines.length, asColumns, showLegend), values, canvas) : null;
        resize();
      }
      showLegend();
    },
  };
}
