import { schema, type SchemaType } from '@colyseus/schema';

export const WalkerState = schema(
  { name: 'string', x: 'uint8', y: 'uint8', direction: 'uint8', buttons: 'uint8' },
  'WalkerState',
);
export type WalkerState = SchemaType<typeof WalkerState>;

/** `walkers` is keyed by session id. */
export const MoveTestState = schema(
  { tick: 'uint32', walkers: { map: WalkerState } },
  'MoveTestState',
);
export type MoveTestState = SchemaType<typeof MoveTestState>;
