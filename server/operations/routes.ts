import { Router } from 'express';
import type { Registry } from 'prom-client';
import { sendError } from '../http/errors.ts';
import { adminOnly } from './admin.ts';
import { type MonitorParts, monitorRoutes } from './monitor.ts';

interface OperatorParts extends MonitorParts {
  adminPassword: string;
  registry: Registry;
  isDraining(): boolean;
}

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
    .use('/monitor', admin, monitorRoutes(parts));
}
