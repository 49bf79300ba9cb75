import { locale } from './language.ts';

const numbers = new Intl.NumberFormat(locale);
const times = new Intl.DateTimeFormat(locale, { timeStyle: 'medium' });
const dates = new Intl.DateTimeFormat(locale, { dateStyle: 'medium' });
const datesWithTime = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });

const secondsTo = (decimals: number) =>
  new Intl.NumberFormat(locale, {
    minimumIntegerDigits: 2,
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
const SECONDS = [secondsTo(0), secondsTo(1), secondsTo(2), secondsTo(3)] as const;

export const formatNumber = (value: number): string => numbers.format(value);
export const formatMetres = (metres: number): string => `${numbers.format(metres)}\u00a0m`;
export const formatTime = (at: Date): string => times.format(at);
export const formatDate = (at: Date): string => dates.format(at);
export const formatDateTime = (at: Date): string => datesWithTime.format(at);

/** A stopwatch's reading, such as 1:23.456. It is cut, never rounded up. */
export function formatLapTime(ms: number, decimals: 0 | 1 | 2 | 3 = 3): string {
  const stepMs = 10 ** (3 - decimals);
  const cutMs = Math.floor(Math.max(0, ms) / stepMs) * stepMs;
  return `${Math.floor(cutMs / 60_000)}:${SECONDS[decimals].format((cutMs % 60_000) / 1000)}`;
}
