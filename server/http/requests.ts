// Reads what a request carries. Whatever is wrong with it is thrown as a `RequestError`.
import express, { type Request } from 'express';
import { z } from 'zod';
import { MAX_NOTE_CHARACTERS } from '../../schema/players.ts';
import { ID_PATTERN } from '../storage/ids.ts';
import { RequestError } from './errors.ts';

export const MAX_BODY_BYTES = 16 * 1024;

/** Whatever its type is said to be, since `curl -d` says that it is a form. */
export const jsonBody = express.json({
  limit: MAX_BODY_BYTES,
  strict: false,
  inflate: false,
  type: () => true,
});

export const tokenOf = (request: Request): string | undefined =>
  /^Bearer +(\S+)$/i.exec(request.get('Authorization') ?? '')?.[1];

/** As it may be pasted. */
const tidyId = (typed: string) => typed.normalize('NFKC').trim().toLowerCase();

export const id = z.string().transform(tidyId).pipe(z.string().regex(ID_PATTERN, 'Not an id'));

/** On one line, and with nothing that turns the text round it. */
export const note = z
  .string()
  .transform((typed) => typed.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, ' ').trim())
  .refine(
    (text) => [...text].length <= MAX_NOTE_CHARACTERS,
    `Over ${MAX_NOTE_CHARACTERS} characters`,
  );

export function read<Value>(shape: z.ZodType<Value>, given: unknown = {}): Value {
  const { success, data, error } = shape.safeParse(given);
  if (success) return data;
  const faults = error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new RequestError(400, `${faults.join('. ')}.`);
}

/** Gives the thing, or answers 404 for a `what` that is not there. */
export function found<Thing>(thing: Thing | undefined, what: string): Thing {
  if (thing === undefined) throw new RequestError(404, `There is no such ${what}.`);
  return thing;
}

/** An id in an address. One of the wrong shape is as unknown as any other. */
export const idOf = (typed: unknown, what: string): string => found(id.safeParse(typed).data, what);
