import { type Request, Router } from 'express';
import type { Logger } from 'pino';
import {
  closesRoom,
  inspectRoom,
  readPanelCall,
  runPanelCall,
  stockPanel,
} from '../../rooms/colyseus/monitor.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { sendError } from '../http/errors.ts';
import { found } from '../http/requests.ts';
import type { KeptCodes } from '../matchmaking/kept-codes.ts';
import { Refusal } from '../refusal.ts';
import { mayAct, operatorHeaders } from './own-site.ts';

export interface MonitorParts {
  fleet: Fleet;
  codes: KeptCodes;
  log: Logger;
}

/**
 * In place of the stock page, which links a font from Google. It hides the buttons that send
 * messages, which are not allowed, and the icons that no longer fit beside so many columns.
 */
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Coinop monitor</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="styles.css">
<style>
  button:has([data-testid='SendIcon']), .MuiButton-contained .MuiButton-startIcon { display: none; }
</style>
<div id="app"></div>
<script src="bundle.js"></script>
</html>`;

// The panel writes its styles into the page as it runs.
const headers = operatorHeaders({ styleSrc: ["'self'", "'unsafe-inline'"] });

function noAnswer(): never {
  throw new Refusal('unavailable', 'The process of that room does not answer.');
}

/** Colyseus's panel. It must be mounted behind the admin password. */
export function monitorRoutes({ fleet, codes, log }: MonitorParts): Router {
  async function roomOf({ query }: Request): Promise<Listing> {
    return found(
      typeof query.roomId === 'string' ? await fleet.find(query.roomId) : undefined,
      'room',
    );
  }

  return Router()
    .use(headers)
    .get('/', (request, response) => {
      const isFolder = request.originalUrl.split('?')[0]?.endsWith('/');
      if (isFolder) response.send(PAGE);
      else response.redirect('monitor/');
    })
    .get(['/bundle.js', '/styles.css', '/api'], stockPanel())
    .get('/api/room', async (request, response) => {
      const { roomId } = await roomOf(request);
      response.json(await inspectRoom(roomId).catch(noAnswer));
    })
    .get('/api/room/call', async (request, response) => {
      if (!mayAct(request)) return sendError(response, 403, 'Only the monitor may ask for that.');
      const call = readPanelCall(request.query);
      if (!call) return sendError(response, 403, 'The monitor can only kick, and close a room.');
      const { roomId, private: isPrivate } = await roomOf(request);
      // First, or a player who comes straight back through another process would open it again.
      if (isPrivate && closesRoom(call)) await codes.revoke(roomId);
      await runPanelCall(roomId, call).catch(noAnswer);
      log.info({ roomId, ...call }, 'An operator acted on a room');
      response.json({});
    });
}
