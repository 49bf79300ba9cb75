// The operator's moves, under `/admin/api`. They begin at once, and the answer does not wait for them.
import { type Request, Router } from 'express';
import { z } from 'zod';
import { cleanRoomCode } from '../../schema/room-code.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { addressKey } from '../guards/client-address.ts';
import { RequestError } from '../http/errors.ts';
import { found, jsonBody, read } from '../http/requests.ts';
import type { People } from '../players/people.ts';
import type { Action } from '../storage/moderation/actions.ts';

const ofRoom = z.strictObject({ roomId: z.string().transform(cleanRoomCode) });
const ofProcess = z.strictObject({ processId: z.string().trim() });

const tooOld = () => new RequestError(409, 'That process is of a release that moves no rooms.');

export function moveRoutes({ ask }: Pick<People, 'ask'>, fleet: Fleet): Router {
  const writeDown = (request: Request, done: Omit<Action, 'address'>) =>
    ask('carryOut', { ...done, address: addressKey(request.ip) });

  async function setEmptied(processId: string, isEmptied: boolean): Promise<void> {
    const process = (await fleet.describe()).find((each) => each.processId === processId);
    if (found(process, 'process').status === 'older') throw tooOld();
    if (await fleet.askMover(processId, 'setEmptied', isEmptied)) return;
    throw new RequestError(409, 'No other process has space for its rooms.');
  }

  return Router()
    .use(jsonBody)
    .post('/moves', async (request, response) => {
      const details = read(ofRoom, request.body);
      const { processId } = found(await fleet.find(details.roomId), 'room');
      const peer = fleet.neighbours.all.find((each) => each.processId === processId);
      if (peer?.isFirstRelease) throw tooOld();
      if (!(await fleet.askMover(processId, 'moveRoom', details.roomId))) {
        throw new RequestError(409, 'No other process has both space for that room and its rules.');
      }
      response.status(202).json(await writeDown(request, { action: 'moveRoom', details }));
    })
    .post('/emptied', async (request, response) => {
      const details = read(ofProcess, request.body);
      await setEmptied(details.processId, true);
      response.status(202).json(await writeDown(request, { action: 'emptyProcess', details }));
    })
    .delete('/emptied/:processId', async (request, response) => {
      const details = { processId: request.params.processId };
      await setEmptied(details.processId, false);
      response.json(await writeDown(request, { action: 'refillProcess', details }));
    });
}
