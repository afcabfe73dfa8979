// A row is one figure: { work, value, unit, atMost | atLeast, from }.
//
// `unit` is "times" for a ratio. A row without `atMost` or `atLeast` has no goal. `from` has the measurements that the
// figure comes from, by names that end in their unit, such as { "tick µs": 210, "engine µs": 180 }.

/** Null without a goal. */
export function isMet({ value, atMost, atLeast }) {
  if (atMost === undefined && atLeast === undefined) return null;
  return value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
}

function short(value) {
  if (typeof value !== 'number' || Number.isInteger(value)) return String(value);
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

function goalOf({ atMost, atLeast }) {
  if (atMost !== undefined) return `at most ${atMost}`;
  return atLeast === undefined ? '' : `at least ${atLeast}`;
}

export function table(rows) {
  const lines = rows.map((row) => [
    row.work,
    `${short(row.value)} ${row.unit}`,
    goalOf(row),
    { true: 'met', false: 'MISSED', null: '' }[isMet(row)],
    Object.entries(row.from ?? {})
      .map(([name, value]) => `${name}: ${short(value)}`)
      .join('; '),
  ]);
  lines.unshift(['Work', 'Measured', 'Goal', '', 'From']);
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const pad = (line) => line.map((cell, column) => cell.padEnd(widths[column]));
  return lines.map((line) => pad(line).join('  ').trimEnd()).join('\n');
}
