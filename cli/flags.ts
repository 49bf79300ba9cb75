import { InvalidArgumentError } from 'commander';

/** A parser for commander that takes a whole number in a range. */
export function wholeNumber(low: number, high = Number.MAX_SAFE_INTEGER) {
  return (typed: string): number => {
    const value = /^\d+$/.test(typed.trim()) ? Number(typed) : NaN;
    if (value >= low && value <= high) return value;
    const range = high === Number.MAX_SAFE_INTEGER ? `${low} or more` : `from ${low} to ${high}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

/** A parser for commander that takes the usual ways of writing yes and no. */
export function onOrOff(typed: string): boolean {
  const word = typed.trim().toLowerCase();
  if (['1', 'true', 'on', 'yes'].includes(word)) return true;
  if (['', '0', 'false', 'off', 'no'].includes(word)) return false;
  throw new InvalidArgumentError('It must be on or off.');
}
