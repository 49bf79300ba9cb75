import { createHash } from 'node:crypto';
import type { Logger } from 'pino';
import type { SeatRequest } from '../../rooms/hosted-room.ts';
import { withDeadline } from '../deadline.ts';
import type { Authenticate, Visitor } from '../hooks.ts';
import type { Rules } from '../moderation/rules.ts';
import { banned, Refusal } from '../refusal.ts';
import { ID_LENGTH } from '../storage/ids.ts';
import type { Issuer } from './issuer.ts';
import { claimedIssuer, type Tokens } from './tokens.ts';

/** Under the 5 s after which deploy/nginx.conf takes a process for hung. */
const HOOK_ANSWER_MS = 3000;
/** What both databases can store. */
const USER_ID = /^[^\p{Cc}\p{Cs}]{1,255}$/u;

/** Who someone is. Without a `playerId`, they are anonymous. */
export interface Who extends Pick<SeatRequest, 'playerId' | 'userId' | 'name'> {
  /** They may not ask a room for another name. */
  isNameFixed: boolean;
  /** Only with a token of ours. */
  deviceId?: string;
}

type Caller = Omit<Visitor, 'playerId'>;
type Claims = Partial<Omit<Who, 'isNameFixed'>>;

interface IdentityParts {
  tokens: Tokens;
  issuer?: Issuer;
  authenticate?: Authenticate;
  rules: Rules;
  allowName(typed: string): string;
  log: Logger;
}

/** The id follows from the operator's own, so that no database is needed to know it. */
function userOf(issuer: string, userId: string): Claims | undefined {
  if (!USER_ID.test(userId)) return;
  const hash = createHash('sha256').update(JSON.stringify([issuer, userId]));
  return { playerId: hash.digest('hex').slice(0, ID_LENGTH), userId };
}

/** Tells who a visitor is, without the database. Its calls reject with a `Refusal`. */
export class Identities {
  constructor(private readonly parts: IdentityParts) {}

  /** For a join: one who is banned is refused. */
  async admit(caller: Caller): Promise<Omit<Who, 'deviceId'>> {
    const { playerId, userId, name, isNameFixed } = await this.identify(caller);
    this.refuseIfBanned(playerId, caller.address);
    return { playerId, userId, name, isNameFixed };
  }

  refuseIfBanned(playerId: string | undefined, address: string): void {
    const ban = this.parts.rules.keepingOut({ playerId, address });
    if (ban) throw banned(ban);
  }

  async identify(caller: Caller): Promise<Who> {
    const { rules, authenticate } = this.parts;
    const proven = await this.readToken(caller.token ?? '');
    const claims = authenticate ? await this.askHook(authenticate, caller, proven) : proven;
    const given = rules.nameOf(claims.playerId) ?? claims.name;
    return { ...claims, name: this.parts.allowName(given ?? caller.name), isNameFixed: !!given };
  }

  /** Released clients may send a token that some other app has left in the browser. */
  private async readToken(token: string): Promise<Claims> {
    const { tokens, issuer, rules } = this.parts;
    if (!token) return {};
    const bearer = await tokens.verify(token);
    if (bearer) {
      const { id: playerId, name, deviceId } = bearer;
      if (!rules.isSignedOut(deviceId)) return { playerId, name, deviceId };
      throw signedOut();
    }
    if (!issuer || claimedIssuer(token) !== issuer.name) return {};
    const { subject, name } = await issuer.verify(token);
    const user = userOf(issuer.name, subject);
    if (!user) throw new Refusal('not_signed_in', 'The token is not valid: see its "sub".');
    return { ...user, name };
  }

  /** A hook that fails lets nobody in. */
  private async askHook(authenticate: Authenticate, caller: Caller, proven: Claims) {
    async function ask(): Promise<Claims | undefined> {
      const token = proven.deviceId ? undefined : caller.token;
      const answer = await authenticate({ ...caller, token, playerId: proven.playerId });
      if (!answer) return;
      const user = answer.userId === undefined ? proven : userOf('', String(answer.userId));
      if (!user) throw new RangeError('A userId has 1 to 255 characters, and no control.');
      return { ...user, name: answer.name ? String(answer.name) : user.name };
    }

    const claims = await withDeadline(ask(), HOOK_ANSWER_MS).catch((error: unknown) => {
      this.parts.log.error({ err: error }, 'The authenticate hook failed');
      throw new Refusal('unavailable', 'The server cannot check who you are just now. Try again.');
    });
    if (!claims) throw new Refusal('not_signed_in', 'Sign in to play here.');
    return claims;
  }
}

export const signedOut = () =>
  new Refusal('not_signed_in', 'This device was signed out, or its player was deleted.');
