// Worlds are plain data: objects, arrays, numbers, text, booleans and null. So they can be saved.
import { ByteWriter, crc32 } from './bytes.ts';

/** JSON has no −0, NaN or Infinity, so each is written as an object with this one key. */
const ODD_NUMBER = '$number';
const USUAL_DEPTH = 16;

function toJson(key: string, value: unknown): unknown {
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return { [ODD_NUMBER]: '-0' };
    return Number.isFinite(value) ? value : { [ODD_NUMBER]: String(value) };
  }
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (['Object', 'Array', 'String', 'Boolean', 'Null', 'Undefined'].includes(kind)) return value;
  throw new TypeError(
    `"${key}" is a ${kind}. A world must be plain data, so that it can be saved.`,
  );
}

/** False too for a world that holds itself, so that `JSON.stringify` can say where. */
function isJson(value: unknown, depth = 0): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== 'object') return ['string', 'boolean', 'undefined'].includes(typeof value);
  if (value === null) return true;
  const isPlain = Array.isArray(value) || value.constructor === Object;
  return (
    isPlain && depth < USUAL_DEPTH && Object.values(value).every((each) => isJson(each, depth + 1))
  );
}

function fromJson(_key: string, value: unknown): unknown {
  return isRecord(value) && ODD_NUMBER in value ? Number(value[ODD_NUMBER]) : value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON that gives every number back to the bit. */
export function plainToText(data: unknown): string {
  // A replacer makes it several times slower, and few worlds need one.
  return isJson(data) ? JSON.stringify(data) : JSON.stringify(data, toJson);
}

export const plainFromText = (text: string): unknown => JSON.parse(text, fromJson);

/**
 * Covers every number and boolean. It leaves out text, so that a name can be changed in a replay,
 * and zeros and the order of keys, so that a later version of a game can add a field.
 */
export function hashPlain(data: unknown): number {
  const out = new ByteWriter();
  const visit = (path: string, value: unknown): void => {
    if (!value || typeof value === 'string') return;
    if (typeof value === 'object') {
      const fields = value as Record<string, unknown>;
      for (const key of Object.keys(fields).sort()) visit(`${path}.${key}`, fields[key]);
    } else {
      out.text(path);
      out.f64(Number(value));
    }
  };
  visit('', data);
  return crc32(out.written());
}
