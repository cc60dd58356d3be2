// The editor's text. It may hold a password, so it is kept for this tab only, and goes at logout.

const DRAFT = 'frazil.draft';
let proposal = null;

export const draft = {
  get: () => sessionStorage.getItem(DRAFT) ?? '',
  set: text => sessionStorage.setItem(DRAFT, text),
};

/** Opens the editor with a statement added and selected. It is not run. */
export function propose(sql) {
  proposal = sql;
  location.hash = '#/sql';
}

export function takeProposal() {
  const taken = proposal;
  proposal = null;
  return taken;
}
