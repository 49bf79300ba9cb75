import { z } from 'zod';
import { isRecord } from '../../engine/plain-data.ts';
import { cleanName } from '../../schema/names.ts';
import { Refusal } from '../refusal.ts';

const NOT_AN_OBJECT = 'Options must be an object, such as {"name": "Ada"}.';
const flag = (name: string) => z.boolean(`The option "${name}" must be true or false.`);

const joinOptions = z.looseObject(
  {
    name: z.string('The option "name" must be a string.').default('').transform(cleanName),
    spectate: flag('spectate').default(false),
    ranked: flag('ranked').default(true),
    redirect: flag('redirect').default(true),
  },
  NOT_AN_OBJECT,
);

const reconnectOptions = z.object(
  { reconnectionToken: z.string('The option "reconnectionToken" must be a string.') },
  NOT_AN_OBJECT,
);

function asPlainOptions(body: unknown): unknown {
  // Lua cannot tell an empty object from an empty array, and Defold's SDK writes the array.
  if (Array.isArray(body) && body.length === 0) return {};
  // Haxe's SDK, built for JavaScript, writes the insides of its map, where `h` has the entries.
  const isHaxeMap = isRecord(body) && isRecord(body.h) && Object.keys(body).length === 1;
  return isHaxeMap ? body.h : body;
}

function parser<Options>(shape: z.ZodType<Options>) {
  return (body: unknown = {}): Options => {
    const { success, data, error } = shape.safeParse(asPlainOptions(body));
    if (success) return data;
    throw new Refusal('bad_options', error.issues.map((issue) => issue.message).join(' '));
  };
}

/** Other keys pass unchecked: the game's own options are among them. */
export const parseJoinOptions = parser(joinOptions);
export const parseReconnectOptions = parser(reconnectOptions);
