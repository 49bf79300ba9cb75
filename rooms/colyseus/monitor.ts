// Colyseus's monitor, and the calls by which it reaches a room on any process.
import { monitor, type MonitorOptions } from '@colyseus/monitor';
import { matchMaker } from 'colyseus';
import type { RequestHandler } from 'express';
import { z } from 'zod';

const COLUMNS: MonitorOptions['columns'] = [
  'roomId',
  'name',
  ...['players', 'bots', 'spectators', 'phase'].map((metadata) => ({ metadata })),
  // The panel shows any field of a listing, though its typings name only some.
  'private' as 'locked',
  'processId',
  'elapsedTime',
];

/** The stock route runs any method of a room. These two close it and kick a player. */
const allowedCall = z.union([
  z.object({ method: z.literal('disconnect'), args: z.literal('[]').optional() }),
  z.object({
    method: z.literal('_forceClientDisconnect'),
    args: z.string().regex(/^\["[\w-]+"]$/),
  }),
]);

export type PanelCall = z.infer<typeof allowedCall>;

/** Serves the panel's files and its list of rooms. Its other routes must not be reachable. */
export const stockPanel = (): RequestHandler => monitor({ columns: COLUMNS });

/** What a button of the panel asks for, if that is allowed. */
export const readPanelCall = (query: unknown): PanelCall | undefined =>
  allowedCall.safeParse(query).data;

export const closesRoom = ({ method }: PanelCall): boolean => method === 'disconnect';

/** Rejects if the room's process does not answer. */
export const runPanelCall = (roomId: string, { method, args = '[]' }: PanelCall) =>
  matchMaker.remoteRoomCall<unknown>(roomId, method, JSON.parse(args) as string[]);

/** The method is one that the monitor's package adds to every room. Rejects as above. */
export const inspectRoom = (roomId: string) =>
  matchMaker.remoteRoomCall<unknown>(roomId, 'getInspectData', []);
