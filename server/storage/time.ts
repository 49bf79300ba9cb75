// Times are stored as ISO 8601 in UTC, which sorts as text.

export const HOUR_MS = 60 * 60_000;
export const DAY_MS = 24 * HOUR_MS;

/** Now, or this long from now. */
export const timeIn = (ms = 0): string => new Date(Date.now() + ms).toISOString();
