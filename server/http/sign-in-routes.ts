// How a device comes to be a player, and gets its tokens.
import { type Request, Router } from 'express';
import { z } from 'zod';
import type { NewDevice, SignedIn } from '../../schema/players.ts';
import { cleanRoomCode } from '../../schema/room-code.ts';
import type { AddressLimits } from '../guards/address-limits.ts';
import { addressKey } from '../guards/client-address.ts';
import type { People } from '../players/people.ts';
import { hashOf, labelOf, newSecret } from '../players/secrets.ts';
import { overLimit, Refusal } from '../refusal.ts';
import type { Bearer } from '../storage/players/devices.ts';
import { jsonBody, read } from './requests.ts';

const newPlayer = z.object({ name: z.string().default('') });
const proof = z.union(
  [z.object({ secret: z.string().trim() }), z.object({ code: z.string() })],
  'Give a "secret" or a "code", as text',
);

export function signInRoutes(people: People, limits: AddressLimits): Router {
  const { ask, tokens, identities, allowName } = people;

  async function signedIn(bearer: Bearer): Promise<SignedIn> {
    return { id: bearer.id, name: bearer.name, token: await tokens.sign(bearer) };
  }

  function newDeviceFor(request: Request) {
    const secret = newSecret();
    const label = labelOf(request.get('User-Agent'));
    return {
      secret,
      device: { secretHash: hashOf(secret), label, address: addressKey(request.ip) },
    };
  }

  /** Every try counts as a guess, until it turns out right. */
  function withCode<Found>(request: Request, typed: string, use: (hash: string) => Promise<Found>) {
    const code = cleanRoomCode(typed);
    return limits.linkGuesses.tryCode(addressKey(request.ip), code, async () => {
      const outcome = await use(hashOf(code));
      if (outcome) return outcome;
      throw new Refusal('not_signed_in', 'That code is mistyped, used already or out of date.');
    });
  }

  async function link(request: Request, code: string): Promise<NewDevice> {
    const { secret, device } = newDeviceFor(request);
    const bearer = await withCode(request, code, async (codeHash) => {
      // A read first, so that a wrong code does not take the lock for writing.
      return (await ask('findLinkCode', codeHash)) && ask('useLinkCode', { ...device, codeHash });
    });
    return { ...(await signedIn(bearer)), secret };
  }

  async function renew(secret: string, address: string): Promise<SignedIn> {
    const bearer = await ask('findBearer', { secretHash: hashOf(secret), address });
    if (!bearer) {
      const why = 'its device was signed out, or its player is gone';
      throw new Refusal('not_signed_in', `That secret is not known: ${why}.`);
    }
    // Nobody waits for this, and the next visit makes up for a failure.
    if (bearer.isNews && limits.changes.take(address)) {
      ask('noteVisit', { ...bearer, address }).catch(() => undefined);
    }
    return signedIn(bearer);
  }

  return Router()
    .post('/players', jsonBody, async (request, response) => {
      const name = allowName(read(newPlayer, request.body).name);
      const { secret, device } = newDeviceFor(request);
      identities.refuseIfBanned(undefined, device.address);
      if (!limits.newPlayers.take(device.address)) {
        const limit = `${limits.newPlayers.burst} new players an hour per address (4 × --ip-limit)`;
        throw overLimit('request_rate', limit);
      }
      const bearer = await ask('createPlayer', { ...device, name });
      response.status(201).json({ ...(await signedIn(bearer)), secret } satisfies NewDevice);
    })
    .post('/tokens', jsonBody, async (request, response) => {
      const given = read(proof, request.body);
      const address = addressKey(request.ip);
      response.json(
        await ('code' in given ? link(request, given.code) : renew(given.secret, address)),
      );
    })
    .post('/link-codes/preview', jsonBody, async (request, response) => {
      const { code } = read(z.object({ code: z.string() }), request.body);
      response.json(await withCode(request, code, (codeHash) => ask('findLinkCode', codeHash)));
    });
}
