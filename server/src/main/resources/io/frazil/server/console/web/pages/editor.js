// The SQL editor. It outlives its page, so that a long statement goes on while the user looks elsewhere.

import '../lib/codemirror.js';
import '../lib/codemirror-sql.js';
import '../lib/codemirror-brackets.js';
import { refreshCatalog } from '../data/catalog.js';
import { draft, takeProposal } from '../data/draft.js';
import { timeZone } from '../data/http.js';
import { cancel, run } from '../data/sql.js';
import { element } from '../parts/dom.js';
import { failureBox, heading } from '../parts/messages.js';
import { transcript } from '../parts/transcript.js';

const STREAMING_WORDS = 'sink sinks sources topic topics subscribe watermark emit tumble hop format encode plain upsert flush';
const SHORTCUT = navigator.platform.startsWith('Mac') ? '⌘ Enter' : 'Ctrl Enter';

const postgres = CodeMirror.resolveMode('text/x-pgsql');
const keywords = { ...postgres.keywords, ...Object.fromEntries(STREAMING_WORDS.split(' ').map(word => [word, true])) };
const box = element('div', { class: 'editor' });
const editor = CodeMirror(box, {
  value: draft.get(),
  mode: { ...postgres, keywords, identifierQuote: '"' },
  theme: 'frazil',
  lineNumbers: true,
  lineWrapping: true,
  matchBrackets: true,
  screenReaderLabel: 'SQL',
  // Tab moves the focus on, as everywhere else.
  extraKeys: { 'Ctrl-Enter': start, 'Cmd-Enter': start, 'Esc': stop, 'Tab': false, 'Shift-Tab': false },
});
const runButton = element('button', { class: 'primary', id: 'run', onclick: start }, 'Run');
const cancelButton = element('button', { id: 'cancel', disabled: true, onclick: stop }, 'Cancel');
const output = element('div', { class: 'stack', id: 'results' },
  element('p', { class: 'placeholder' }, 'Results appear here. To see what is running, try SELECT * FROM frazil_catalog.views.'));
const page = element('div', { class: 'stack' },
  heading('SQL', `Each run is a session of its own. Times are in ${timeZone}.`),
  element('div', { class: 'card' }, box,
    element('footer', { class: 'actions' }, runButton, cancelButton,
      element('span', { class: 'quiet' }, element('kbd', {}, SHORTCUT), ' runs the selection, or else everything'))),
  output);

let running = null;
let marks = [];

function clearMarks() {
  marks.forEach(mark => mark.clear());
  marks = [];
}

/** Underlines the token at fault, and puts the error below its line. The server counts code points from 1. */
function markError(failure, sql, offset) {
  const before = [...sql].slice(0, failure.position - 1).join('').length;
  const token = /^("(?:[^"]|"")*"|'(?:[^']|'')*'|[\p{L}\p{N}_$.]+|\S)/u.exec(sql.slice(before))?.[0];
  // An error at the end of the input is marked on the last character before it.
  const index = offset + (token ? before : Math.max(0, sql.slice(0, before).trimEnd().length - 1));
  const from = editor.posFromIndex(index);
  marks = [
    editor.markText(from, editor.posFromIndex(index + (token?.length ?? 1)), { className: 'at-fault' }),
    editor.addLineWidget(from.line, failureBox(failure)),
  ];
  editor.scrollIntoView(from, 80);
  return from;
}

function setRunning(next) {
  running = next;
  runButton.ariaDisabled = String(running !== null);
  if (!running && document.activeElement === cancelButton) {
    runButton.focus();
  }
  cancelButton.disabled = !running;
}

async function start() {
  const selected = editor.getSelection().trim() !== '' && editor.listSelections().length === 1;
  const sql = selected ? editor.getSelection() : editor.getValue();
  const offset = selected ? editor.indexFromPos(editor.getCursor('from')) : 0;
  if (running || sql.trim() === '') {
    return;
  }
  const generation = editor.changeGeneration(true);
  const shown = transcript(output);
  clearMarks();
  setRunning({ name: null, cancelled: false });
  try {
    for await (const event of run(sql)) {
      if (event.type === 'Started') {
        running.name = event.run;
        if (running.cancelled) {
          stop();
        }
      } else if (event.type === 'Failure') {
        shown.fail(event, event.position > 0 && editor.isClean(generation) ? markError(event, sql, offset) : null);
      } else {
        shown.add(event);
      }
    }
  } catch (error) {
    shown.lose(error);
  }
  shown.end();
  setRunning(null);
  refreshCatalog();
}

function stop() {
  if (running) {
    running.cancelled = true;
    // If the server cannot be reached, the run itself fails and says so.
    running.name && cancel(running.name).catch(() => {});
  }
}

editor.on('change', () => {
  clearMarks();
  draft.set(editor.getValue());
});

export function show(root) {
  root.append(page);
  editor.refresh();
  const proposal = takeProposal();
  if (proposal) {
    editor.execCommand('goDocEnd');
    editor.replaceSelection(editor.getValue().trim() === '' ? '' : '\n\n');
    editor.replaceSelection(proposal, 'around');
  }
  editor.focus();
}
