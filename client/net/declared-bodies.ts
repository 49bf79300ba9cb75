import { asField, type Fields, type Smoothing, type StateFields } from '../../engine/fields.ts';
import type { Axes, BodyRules } from './bodies.ts';

type Body = Record<string, number>;

/** The key of the world itself, whose own fields may be smooth too. */
const WORLD_KEY = ':';

/** An item is known by its `id`, or else by its seat. */
export const bodyKey = (collection: string, id: number): string => `${collection}:${id}`;

function smoothFields(fields: StateFields | Fields): Record<string, Smoothing> {
  const smooth = Object.entries(fields).flatMap(([name, part]) => {
    const smoothing = 'keyedBy' in part ? undefined : asField(part).smoothing;
    return smoothing ? [[name, smoothing] as const] : [];
  });
  return Object.fromEntries(smooth);
}

/** What moves in a world, from the fields that its game declares as smooth. */
export function declaredBodies<World>(state: StateFields): BodyRules<World, string> {
  const collections = Object.entries(state).flatMap(([name, part]) =>
    'keyedBy' in part
      ? [{ name, byId: part.keyedBy === 'id', axes: smoothFields(part.fields) }]
      : [],
  );
  const worldAxes = smoothFields(state);
  const axesByName = new Map(collections.map(({ name, axes }) => [name, axes]));
  const smoothings = [worldAxes, ...axesByName.values()].flatMap((axes) => Object.values(axes));
  const jumps = smoothings.flatMap(({ jump }) => jump ?? []);

  return {
    axes: (key): Axes<string> => axesByName.get(key.slice(0, key.indexOf(':'))) ?? worldAxes,
    jumpUnits: jumps.length > 0 ? Math.max(...jumps) : Infinity,
    bodies(world) {
      const bodies = new Map([[WORLD_KEY, world as Body]]);
      for (const { name, byId } of collections) {
        (world as Record<string, (Body | null)[]>)[name]?.forEach((item, seat) => {
          if (item) bodies.set(bodyKey(name, (byId ? item.id : seat) ?? seat), item);
        });
      }
      return bodies;
    },
  };
}
