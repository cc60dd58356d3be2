// Line icons for the pages and for the kinds of relation.

import { drawing } from './dom.js';

const PATHS = {
  'Dashboard': 'M3 3h6v8H3zM12 3h5v4h-5zM12 10h5v7h-5zM3 14h6v3H3z',
  'SQL': 'M4 5l5 5-5 5M11 15h6',
  'Pipeline': 'M2 8h4v4H2zM14 3h4v4h-4zM14 13h4v4h-4zM6 10h4M14 5h-4v10h4',
  'Sinks': 'M10 3v9M6.5 8.5L10 12l3.5-3.5M3 12v5h14v-5',
  'Dead letters': 'M3 5h14v10H3zM3 5l7 6 7-6',
  'topic': 'M3 6h14M3 10h14M3 14h8',
  'source': 'M2 10h10M8.5 6.5L12 10l-3.5 3.5M12 4h5v12h-5',
  'table': 'M3 4h14v12H3zM3 8.5h14M8 4v12',
  'view': 'M2 10c4-7 12-7 16 0-4 7-12 7-16 0zM10 8a2 2 0 100 4 2 2 0 000-4z',
  'materialized view': 'M2 10h4l2.5-6 3 12 2.5-6h4',
  'iceberg table': 'M2 9h16M6 9l4-6 4 6M5 9l5 9 5-9',
  'theme': 'M10 3a7 7 0 100 14 7 7 0 000-14zM10 3v14M10 7l3-3M10 11l5.5-5.5M10 15l7-7',
  'menu': 'M3 5h14M3 10h14M3 15h14',
};
const ALIKE = { 'sink': 'Sinks', 'outside topic': 'topic' };

export const icon = name =>
  drawing('svg', { class: 'icon', viewBox: '0 0 20 20', 'aria-hidden': 'true' },
    drawing('path', { d: PATHS[ALIKE[name] ?? name] ?? PATHS.table }));
