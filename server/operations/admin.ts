import { createHash, timingSafeEqual } from 'node:crypto';
import basicAuth from 'basic-auth';
import type { RequestHandler } from 'express';
import type { Logger } from 'pino';
import { AddressRate } from '../guards/address-rate.ts';
import { addressKey } from '../guards/client-address.ts';
import { sendError } from '../http/errors.ts';

const WRONG_PASSWORDS_PER_MINUTE = 20;

/** Of equal length whatever was typed, which a comparison in constant time needs. */
const digest = (user: string, password: string) =>
  createHash('sha256').update(`${user}:${password.trim()}`.normalize()).digest();

/** Lets only the user `admin` through. Past the limit, even the right password is refused. */
export function adminOnly(password: string, log: Logger): RequestHandler {
  const expected = digest('admin', password);
  const attempts = new AddressRate(WRONG_PASSWORDS_PER_MINUTE / 60, WRONG_PASSWORDS_PER_MINUTE);
  const limit = `${WRONG_PASSWORDS_PER_MINUTE} wrong passwords a minute per address`;

  return (request, response, next) => {
    response.set('Cache-Control', 'no-store');
    const address = addressKey(request.ip);
    if (attempts.available(address) === 0) {
      return sendError(response, 429, `Over the limit of ${limit}.`);
    }
    const given = basicAuth(request);
    if (given && timingSafeEqual(digest(given.name, given.pass), expected)) return next();
    // A browser always asks once without a password, and that is no attempt.
    if (given) {
      attempts.take(address);
      log.warn({ address }, 'Wrong admin password');
    }
    response.set('WWW-Authenticate', 'Basic realm="Coinop", charset="UTF-8"');
    sendError(response, 401, 'Sign in as admin, with the password that the server was given.');
  };
}
