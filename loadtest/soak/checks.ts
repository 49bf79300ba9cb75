import { figure, table } from '../support/table.ts';

export type Check = [name: string, found: string, isMet: boolean];

/** What one part of the soak found. */
export interface Findings {
  summary: string;
  checks: Check[];
  /** The cases behind the checks that failed. */
  details: string[];
}

export const none = (name: string, count: number): Check => [name, figure(count), count <= 0];

export function formatFindings({ summary, checks, details }: Findings): string {
  const rows = checks.map(([name, found, isMet]) => [name, found, isMet ? 'ok' : 'FAILED']);
  return [`${summary}\n`, table(['check', 'found', 'result'], rows), ...new Set(details)].join(
    '\n',
  );
}

export const atMost = (name: string, value: number, target: number, digits = 2): Check => [
  `${name}, at most ${figure(target, Number.isInteger(target) ? 0 : digits)}`,
  figure(value, digits),
  value <= target,
];
