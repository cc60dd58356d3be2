// A table of rows. New rows are written into the cells that are there, so that scrolling and focus stay.

import { element, setChildren, setText, whenChanged } from './dom.js';
import { isNumber } from './format.js';

/** A longer value is shown in part until its cell is opened. */
const SHORT_VALUE = 60;

function headerCell(column, order, onSort) {
  const sorted = order?.orderBy === column.name;
  const label = [element('span', {}, column.name), column.type && element('span', { class: 'type' }, column.type)];
  return element('th', {
    scope: 'col',
    class: isNumber(column) && 'number',
    'aria-sort': sorted && (order.descending ? 'descending' : 'ascending'),
  }, onSort && column.kind !== 'json'
    ? element('button', {
      'data-column': column.name,
      onclick: () => onSort({ orderBy: column.name, descending: sorted ? !order.descending : isNumber(column) }),
    }, label)
    : label);
}

function setCell(cell, value, column) {
  const long = value !== null && (value.length > SHORT_VALUE || value.includes('\n'));
  setText(cell, value ?? 'NULL');
  cell.classList.toggle('null', value === null);
  cell.classList.toggle('number', isNumber(column));
  cell.classList.toggle('long', long);
  if (long) {
    cell.tabIndex = 0;
  } else {
    cell.removeAttribute('tabindex');
  }
}

/** onSort, if given, is told the order that the user asks for. */
export function grid(label, onSort) {
  const header = element('tr');
  const body = element('tbody');
  const showHeader = whenChanged(({ columns, order }) => {
    const focused = header.contains(document.activeElement) ? document.activeElement.dataset.column : null;
    setChildren(header, columns.map(column => headerCell(column, order, onSort)));
    [...header.querySelectorAll('button')].find(button => button.dataset.column === focused)?.focus();
    body.replaceChildren();
  });
  return {
    node: element('div', { class: 'grid', tabindex: 0, role: 'region', 'aria-label': label },
      element('table', {}, element('thead', {}, header), body)),
    update({ columns, rows }, order) {
      showHeader({ columns, order });
      const lines = [...body.children];
      lines.slice(rows.length).forEach(line => line.remove());
      rows.forEach((row, index) => {
        const line = lines[index] ?? body.appendChild(element('tr', {}, columns.map(() => element('td'))));
        row.forEach((value, column) => setCell(line.children[column], value, columns[column]));
      });
    },
  };
}
