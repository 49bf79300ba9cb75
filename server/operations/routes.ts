import { fileURLToPath } from 'node:url';
import { type RequestHandler, Router } from 'express';
import type { Registry } from 'prom-client';
import { sendError } from '../http/errors.ts';
import { pageRoutes } from '../http/page-routes.ts';
import { adminApi } from '../moderation/admin-api.ts';
import { moveRoutes } from '../moving/admin-routes.ts';
import type { People } from '../players/people.ts';
import { adminOnly } from './admin.ts';
import { type MonitorParts, monitorRoutes } from './monitor.ts';
import { mayAct, operatorHeaders } from './own-site.ts';

interface OperatorParts extends MonitorParts {
  adminPassword: string;
  basePath: string;
  people: People;
  registry: Registry;
  isDraining(): boolean;
}

/** The build puts it beside the server's code, so that an arcade with no page has it too. */
const ADMIN_PAGE = fileURLToPath(new URL('../../admin', import.meta.url));

const fromOwnSite: RequestHandler = (request, response, next) => {
  if (request.method === 'GET' || mayAct(request)) next();
  else sendError(response, 403, 'Only the admin’s own page, or a program, may ask for that.');
};

export function operatorRoutes(parts: OperatorParts): Router {
  const admin = adminOnly(parts.adminPassword, parts.log);
  return Router()
    .get('/healthz', (_request, response) => void response.json({ status: 'alive' }))
    .get('/readyz', (_request, response) => {
      if (parts.isDraining()) sendError(response, 503, 'This server is shutting down.');
      else response.json({ status: 'ready' });
    })
    .get('/metrics', admin, async (_request, response) => {
      response.type(parts.registry.contentType).send(await parts.registry.metrics());
    })
    .use('/monitor', admin, monitorRoutes(parts))
    .use('/admin', admin, operatorHeaders({ baseUri: ["'self'"] }), fromOwnSite)
    .use('/admin/api', adminApi(parts.people, parts.fleet), moveRoutes(parts.people, parts.fleet))
    .use('/admin', pageRoutes(ADMIN_PAGE, `${parts.basePath}/admin`));
}
