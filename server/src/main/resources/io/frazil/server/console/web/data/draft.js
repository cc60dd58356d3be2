// The editor's text. It may hold a password, so it is kept for this tab only, and goes at logout.

const DRAFT = 'frazil.draft';
const AUTHOR = 'frazil.author';
let proposal = null;

export const draft = {
  get: () => sessionStorage.getItem(DRAFT) ?? '',
  set: text => sessionStorage.setItem(DRAFT, text),

  /** The text outlasts a login that has expired, but is not shown to another user. */
  claimFor(user) {
    if (sessionStorage.getItem(AUTHOR) !== user) {
      sessionStorage.removeItem(DRAFT);
      sessionStorage.setItem(AUTHOR, user);
    }
  },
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
