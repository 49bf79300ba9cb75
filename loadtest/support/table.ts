import { availableParallelism, cpus } from 'node:os';

/** A Markdown table, padded so that it reads in a terminal too. */
export function table(head: string[], rows: string[][]): string {
  const widths = head.map((_, column) =>
    Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)),
  );
  const line = (row: string[]) =>
    `| ${widths.map((width, column) => (row[column] ?? '').padEnd(width)).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

/** With thousands separated, or a dash for what was not measured. */
export function figure(value: number, digits = 0): string {
  if (!Number.isFinite(value)) return '–';
  return value.toLocaleString('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** What a benchmark's figures were measured on. */
export function hardware(): string {
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
}
