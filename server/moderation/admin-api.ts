// `/admin/api`. It must be mounted behind the admin's password.
import { type Request, Router } from 'express';
import { z } from 'zod';
import type { Attendee } from '../../schema/admin.ts';
import { cleanName, DEFAULT_NAME } from '../../schema/names.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { addressKey } from '../guards/client-address.ts';
import { RequestError } from '../http/errors.ts';
import { found, id, idOf, jsonBody, note, read } from '../http/requests.ts';
import type { People } from '../players/people.ts';
import type { ActionDetails, ActionName } from '../storage/moderation/actions.ts';

const HISTORY_MATCHES = 100;
/** Ten years. A longer ban is one for good. */
const MAX_BAN_SECONDS = 10 * 365 * 24 * 3600;

const words = note.pipe(z.string().min(1, 'Empty'));
const ofPlayer = z.strictObject({ playerId: id });
const kick = z.union(
  [ofPlayer, z.strictObject({ sessionId: z.string().trim() })],
  'Give a "playerId" or a "sessionId"',
);
const rename = ofPlayer.extend({ name: z.string(), lock: z.boolean().default(true) });
/** As `addressKey` writes one, or as any address within it. */
const address = z
  .string()
  .transform((typed) => addressKey(typed.normalize('NFKC').trim().replace(/\/64$/, '')))
  .refine((key) => key !== addressKey(), 'Not an IP address');
// Strict, since a misspelt "seconds" would make it a ban for good.
const ban = z.strictObject({
  playerId: id.optional(),
  /** `true` for the player's own. */
  address: z.union([z.boolean(), address], 'Neither true nor an IP address').default(false),
  reason: words,
  seconds: z.number().positive().max(MAX_BAN_SECONDS).nullish(),
  wipe: z.boolean().default(false),
});

export function adminApi({ ask, orders, allowName }: People, fleet: Fleet): Router {
  /** By the time that it resolves, this process has followed the action's orders. */
  async function act<Name extends ActionName>(
    request: Request,
    action: Name,
    details: ActionDetails<Name>,
  ) {
    const done = await ask('carryOut', { action, details, address: addressKey(request.ip) });
    await orders.catchUp();
    return done;
  }

  async function findAttendee(isMeant: (attendee: Attendee) => boolean) {
    const rooms = (await fleet.describe()).flatMap((process) => process.rooms);
    return rooms.flatMap((room) => room.attendees ?? []).find(isMeant);
  }

  /** Someone who signs in with the operator is not stored before their first result. */
  async function findPlayer(playerId: string): Promise<{ address: string | null }> {
    const attendee = await findAttendee((each) => each.playerId === playerId);
    return found(attendee ?? (await ask('account', playerId)), 'player');
  }

  async function newBan(request: Request): Promise<ActionDetails<'ban'>> {
    const { playerId, address: wanted, seconds, ...rest } = read(ban, request.body);
    const player = playerId === undefined ? undefined : await findPlayer(playerId);
    const address = (wanted === true ? player?.address : wanted) || undefined;
    if (!playerId && !address) throw new RequestError(400, 'Give a "playerId" or an "address".');
    if (wanted && !address) throw new RequestError(400, 'That player’s address is not known.');
    return { ...rest, playerId, address, seconds: seconds ?? undefined };
  }

  async function kickOut(request: Request) {
    const whom = read(kick, request.body);
    if ('playerId' in whom) return findPlayer(whom.playerId).then(() => act(request, 'kick', whom));
    const attendee = await findAttendee((each) => each.sessionId === whom.sessionId);
    const { playerId, sessionId, address, name } = found(attendee, 'session');
    if (playerId) return act(request, 'kick', { playerId });
    return act(request, 'kickGuest', { sessionId, address, name });
  }

  return Router()
    .use(jsonBody)
    .get('/fleet', async (_request, response) => void response.json(await fleet.describe()))
    .get('/players', async (request, response) => {
      response.json(
        await ask('searchPlayers', read(z.object({ search: words }), request.query).search),
      );
    })
    .get('/players/:id', async (request, response) => {
      const playerId = idOf(request.params.id, 'player');
      response.json(found(await ask('dossier', { playerId, limit: HISTORY_MATCHES }), 'player'));
    })
    .get('/bans', async (_request, response) => void response.json(await ask('bans')))
    .get('/reports', async (_request, response) => void response.json(await ask('reports')))
    .get('/audit-log', async (request, response) => {
      const page = read(z.object({ before: z.iso.datetime().optional() }), request.query);
      response.json(await ask('auditLog', page));
    })

    .post('/kicks', async (request, response) => void response.json(await kickOut(request)))
    .post('/renames', async (request, response) => {
      const given = read(rename, request.body);
      const name = allowName(given.name);
      if (name === DEFAULT_NAME && given.name.trim() !== DEFAULT_NAME) {
        throw new RequestError(400, 'That name is blank, or is one that the filter replaces.');
      }
      response.json(found(await act(request, 'rename', { ...given, name }), 'player'));
    })
    .post('/bans', async (request, response) => {
      response.json(await act(request, 'ban', await newBan(request)));
    })
    .delete('/bans/:id', async (request, response) => {
      response.json(
        found(await act(request, 'liftBan', { id: idOf(request.params.id, 'ban') }), 'ban'),
      );
    })
    .post('/wipes', async (request, response) => {
      const whom = read(ofPlayer, request.body);
      await findPlayer(whom.playerId);
      response.json(await act(request, 'wipe', whom));
    })
    .delete('/records/:id', async (request, response) => {
      const matchId = idOf(request.params.id, 'record');
      const { playerId } = read(ofPlayer.partial(), request.query);
      response.json(found(await act(request, 'removeRecord', { matchId, playerId }), 'record'));
    })
    .post('/hidden-names', async (request, response) => {
      const typed = read(z.strictObject({ name: words }), request.body).name;
      // An older release let through names that are now replaced.
      const name = cleanName(typed) === DEFAULT_NAME ? typed : cleanName(typed);
      if (name === DEFAULT_NAME)
        throw new RequestError(400, `"${name}" is what a hidden name becomes.`);
      response.json(await act(request, 'hideName', { name }));
    })
    .post('/announcements', async (request, response) => {
      response.json(
        await act(request, 'announce', read(z.strictObject({ text: words }), request.body)),
      );
    })
    .delete('/reports/:id', async (request, response) => {
      const report = { id: idOf(request.params.id, 'report') };
      response.json(found(await act(request, 'closeReport', report), 'report'));
    });
}
