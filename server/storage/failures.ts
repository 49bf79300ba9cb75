const codeOf = (error: unknown): string => String((error as { code?: unknown }).code);

/** SQLite's and PostgreSQL's codes for a lock that another process holds. */
export const isLocked = (error: unknown): boolean => /^(SQLITE_BUSY|55P03)/.test(codeOf(error));

/** Their codes for data that the database will never take, however often it is asked. */
export const isBadData = (error: unknown): boolean =>
  /^(SQLITE_(CONSTRAINT|TOOBIG|MISMATCH)|2[23]\w{3}$)/.test(codeOf(error));

/** `pg` gives this failure no code. */
export const lacksTls = (error: unknown): boolean => /does not support SSL/.test(causeOf(error));

/** Whether a PostgreSQL that refused a connection might take one with, or without, TLS. */
export const isAboutTls = (error: unknown): boolean =>
  codeOf(error) === '28000' || /SSL|TLS/.test(causeOf(error));

export function causeOf(error: unknown): string {
  // Node reports a host with several addresses as one error without a message.
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
