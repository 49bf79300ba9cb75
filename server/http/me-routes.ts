// What a player can see and do with their own token.
import { type Request, Router } from 'express';
import { z } from 'zod';
import { LINK_CODE_SECONDS, type Me } from '../../schema/players.ts';
import type { AddressRate } from '../guards/address-rate.ts';
import { addressKey } from '../guards/client-address.ts';
import { newCode } from '../new-code.ts';
import { signedOut } from '../players/identity.ts';
import type { People } from '../players/people.ts';
import { hashOf } from '../players/secrets.ts';
import { banned, overLimit, Refusal } from '../refusal.ts';
import { MAX_OPEN_REPORTS_EACH } from '../storage/moderation/reports.ts';
import { timeIn } from '../storage/time.ts';
import { RequestError } from './errors.ts';
import { found, id, idOf, jsonBody, note, read, tokenOf } from './requests.ts';

const report = z
  .object({ playerId: id.nullish(), matchId: id.nullish(), reason: note.default('') })
  .refine((given) => given.playerId ?? given.matchId, 'Give a "playerId", a "matchId" or both');

export function meRoutes(people: People, changes: AddressRate): Router {
  const { ask, identities, orders, tokens } = people;

  /** Unlike a join, this asks the database too whether the device is still signed in. */
  async function callerOf(request: Request) {
    const address = addressKey(request.ip);
    const who = await identities.identify({ token: tokenOf(request), name: '', address });
    const { playerId, userId, deviceId, name } = who;
    if (!playerId) throw new Refusal('not_signed_in', 'This needs a player’s token, as Bearer.');
    if (request.method !== 'GET' && !changes.take(address)) {
      throw overLimit('request_rate', `${changes.perSecond} changes a second per address`);
    }
    let account = await ask('account', playerId);
    if (!account && userId) {
      await ask('keepUsers', [{ id: playerId, userId, name }]);
      account = await ask('account', playerId);
    }
    if (!account || (deviceId && !account.devices.some((device) => device.id === deviceId))) {
      throw signedOut();
    }
    const isNameFixed = account.isNameLocked || (!deviceId && who.isNameFixed);
    return { ...account, playerId, deviceId, isNameFixed };
  }

  /** One who is banned can still see, export and delete what is theirs. */
  async function unbannedCallerOf(request: Request) {
    const caller = await callerOf(request);
    const ban = people.rules.banOf({ playerId: caller.playerId, address: addressKey(request.ip) });
    if (ban) throw banned(ban);
    return caller;
  }

  return Router()
    .get('/me', async (request, response) => {
      const { id, name, isNameFixed, deviceId, devices } = await callerOf(request);
      const marked = devices.map((device) => ({ ...device, isCurrent: device.id === deviceId }));
      response.json({ id, name, isNameFixed, devices: marked } satisfies Me);
    })
    .patch('/me', jsonBody, async (request, response) => {
      const { id, deviceId, isNameFixed } = await unbannedCallerOf(request);
      const name = people.allowName(read(z.object({ name: z.string() }), request.body).name);
      if (isNameFixed || !(await ask('renamePlayer', { id, name }))) {
        throw new RequestError(403, 'Your name is the operator’s to change.');
      }
      await orders.catchUp();
      response.json({ id, name, token: deviceId && (await tokens.sign({ id, name, deviceId })) });
    })
    .delete('/me', async (request, response) => {
      await ask('deletePlayer', (await callerOf(request)).playerId);
      await orders.catchUp();
      response.json({});
    })
    .get('/me/export', async (request, response) => {
      const { playerId } = await callerOf(request);
      const dossier = found(await ask('dossier', { playerId }), 'player');
      response.attachment(`player-${playerId}.json`).json(dossier);
    })
    .post('/me/link-codes', async (request, response) => {
      const { playerId, deviceId } = await unbannedCallerOf(request);
      // A secret of ours would outlast whatever the operator's sign-in decides.
      if (!deviceId) throw new RequestError(403, 'Sign in on the other device as you did here.');
      const code = newCode();
      await ask('keepLinkCode', { playerId, codeHash: hashOf(code) });
      response.status(201).json({ code, expiresAt: timeIn(LINK_CODE_SECONDS * 1000) });
    })
    .delete('/me/devices{/:id}', async (request, response) => {
      const { playerId, deviceId: except } = await callerOf(request);
      const { id: named } = request.params;
      const only = named === 'current' ? except : named && idOf(named, 'device');
      const count = await ask('signOut', { playerId, only, except });
      await orders.catchUp();
      response.json({ signedOut: count });
    })
    .post('/reports', jsonBody, async (request, response) => {
      const { playerId: reporterId } = await unbannedCallerOf(request);
      const { playerId, matchId, reason } = read(report, request.body);
      const subject = { playerId: playerId ?? undefined, matchId: matchId ?? undefined };
      const outcome = await ask('fileReport', { ...subject, reporterId, reason });
      if (outcome === 'unknown') throw new RequestError(404, 'There is no such player or record.');
      if (outcome === 'tooMany') {
        throw overLimit('request_rate', `${MAX_OPEN_REPORTS_EACH} open reports by one player`);
      }
      response.status(201).json({});
    });
}
