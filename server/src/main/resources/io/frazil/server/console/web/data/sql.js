// Running SQL, and putting names and values into it. Every value that comes back is a string or null.

import { events, post } from './http.js';

/** An error of a statement's, with the server's state, detail, hint and position. */
export class SqlError extends Error {
  constructor(failure) {
    super(failure.message);
    Object.assign(this, failure);
  }
}

export const identifier = name => `"${name.replaceAll('"', '""')}"`;

export const literal = text => `'${text.replaceAll("'", "''")}'`;

export const qualified = ({ schema, name }) => `${identifier(schema)}.${identifier(name)}`;

export const run = (sql, signal) => events('/api/sql', { sql }, signal);

export const cancel = name => post('/api/cancel', JSON.stringify({ run: name }));

/** Gives the columns and rows of each statement, and whether there were more rows. */
export async function results(sql, signal) {
  const all = [];
  for await (const event of run(sql, signal)) {
    if (event.type === 'Columns') {
      all.push({ columns: event.columns, rows: [] });
    } else if (event.type === 'Rows') {
      all.at(-1).rows.push(...event.rows);
    } else if (event.type === 'Done') {
      all.at(-1).truncated = event.truncated;
    } else if (event.type === 'Failure') {
      throw new SqlError(event);
    }
  }
  return all;
}

export const records = ({ columns, rows }) =>
  rows.map(row => Object.fromEntries(columns.map((column, index) => [column.name, row[index]])));

/** Gives the rows of each statement as objects. */
export const query = async (sql, signal) => (await results(sql, signal)).map(records);
