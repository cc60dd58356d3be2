// What one run of a script gives: each statement's rows and outcome, notices, and the error that ended it.

import { element, setText } from './dom.js';
import { count, duration } from './format.js';
import { grid } from './grid.js';
import { failureBox } from './messages.js';

function resultCard(columns) {
  const rows = [];
  const table = grid('Result');
  const summary = element('footer', { class: 'quiet', role: 'status' }, 'Waiting for rows…');
  table.update({ columns, rows });
  return {
    node: element('section', { class: 'card result' }, table.node, summary),
    add(more) {
      rows.push(...more);
      table.update({ columns, rows });
      setText(summary, `${count(rows.length, 'row')} so far…`);
    },
    end(done) {
      const shown = count(rows.length, 'row');
      const amount = done?.truncated ? `The first ${shown}. There are more: psql gives all` : shown;
      setText(summary, done ? `${amount} · ${duration(done.millis)}` : `${shown} before the error`);
    },
  };
}

/** Replaces what the container holds. */
export function transcript(container) {
  const busy = element('p', { class: 'placeholder' }, 'Running…');
  const append = node => container.insertBefore(node, busy);
  let open = null;
  let anyDone = false;
  container.replaceChildren(busy);

  function closeResult(done) {
    open?.end(done);
    open = null;
  }

  return {
    add(event) {
      if (event.type === 'Columns') {
        open = resultCard(event.columns);
        append(open.node);
      } else if (event.type === 'Rows') {
        open.add(event.rows);
      } else if (event.type === 'Notice') {
        const kind = event.severity === 'WARNING' ? 'waiting' : 'note';
        append(element('p', { class: `message ${kind}`, role: 'status' }, `${event.severity}: ${event.message}`));
      } else if (open) {
        closeResult(event);
      } else {
        anyDone = true;
        append(element('p', { class: 'message done', role: 'status' },
          element('strong', {}, event.tag), element('span', { class: 'quiet' }, ` · ${duration(event.millis)}`)));
      }
    },

    /** place is where the editor shows the whole error, if it does. */
    fail(failure, place) {
      closeResult(null);
      append(place
        ? element('p', { class: 'message bad' }, `Stopped at line ${place.line + 1}, column ${place.ch + 1}: ${failure.message}`)
        : failureBox(failure));
      if (anyDone) {
        append(element('p', { class: 'quiet' }, 'What this run changed since its last commit was rolled back.'));
      }
    },

    lose(error) {
      closeResult(null);
      append(failureBox(error.status
        ? error
        : { message: 'The connection was lost.', hint: 'The last statement may or may not have taken effect.' }));
    },

    end() {
      if (container.children.length === 1) {
        setText(busy, 'There was no statement to run.');
      } else {
        busy.remove();
      }
    },
  };
}
