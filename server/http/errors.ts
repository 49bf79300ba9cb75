import { STATUS_CODES } from 'node:http';
import type { ErrorRequestHandler, Response } from 'express';
import type { Logger } from 'pino';
import type { ApiError } from '../../schema/api.ts';
import { Refusal } from '../refusal.ts';

export function sendError(response: Response, status: number, message: string): void {
  const error = (STATUS_CODES[status] ?? 'error').toLowerCase().replaceAll(' ', '_');
  response.status(status).json({ error, message } satisfies ApiError);
}

/** The client's doing. `errorHandler` answers with its status and message. */
export class RequestError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Express and its middleware put a 4xx `status` on errors that are the client's doing. */
export function isClientError(error: unknown): error is Error & { status: number } {
  return error instanceof Error && 'status' in error && Number(error.status) < 500;
}

export function errorHandler(log: Logger): ErrorRequestHandler {
  return (error: unknown, request, response, next) => {
    if (response.headersSent) return next(error);
    if (isClientError(error)) return sendError(response, error.status, error.message);
    if (error instanceof Refusal) return sendError(response, error.code, error.message);
    log.error({ err: error, path: request.path }, 'Request failed');
    sendError(response, 503, 'The server cannot answer that just now. Try again.');
  };
}
