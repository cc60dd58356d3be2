// Numbers for people. A value from SQL is never made a JavaScript number to be shown, since that would lose digits.

const NUMBER_KINDS = new Set(['int2', 'int4', 'int8', 'float4', 'float8', 'numeric']);
const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const ABSENT = '–';

export const isNumber = column => NUMBER_KINDS.has(column.kind);

/** Groups the digits before the point. */
export const grouped = text =>
  text == null ? ABSENT : String(text).replace(/^-?\d{4,40}(?=\.|$)/, whole => BigInt(whole).toLocaleString('en'));

export const short = number => SHORT.format(number);

export const rate = perSecond => (perSecond == null ? ABSENT : `${short(Math.round(perSecond * 10) / 10)}/s`);

export const count = (number, noun) => `${grouped(number)} ${noun}${String(number) === '1' ? '' : 's'}`;

export function bytes(text) {
  if (text == null) {
    return ABSENT;
  }
  const unit = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, Number(text))) / 10));
  const size = Number(text) / 1024 ** unit;
  return `${size.toFixed(unit > 0 && size < 10 ? 1 : 0)} ${BYTE_UNITS[unit]}`;
}

export const duration = millis => (millis < 1000 ? `${millis} ms` : `${(millis / 1000).toFixed(1)} s`);

export const capitalized = text => text.charAt(0).toUpperCase() + text.slice(1);
