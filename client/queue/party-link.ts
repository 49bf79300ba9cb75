import {
  CloseCode,
  type JoinOptions,
  MOVED_CODE,
  RECONNECT_SECONDS,
} from '../../schema/messages.ts';
import type { PartyMessages, PartyRequest, SearchTerms } from '../../schema/queue.ts';
import { playerToken, replaceToken } from '../account/account.ts';
import { playerName } from '../account/name.ts';
import { Link, reserveSeat } from '../net/link.ts';
import { reconnect } from '../net/reconnect.ts';
import { type Destination, type SessionError, UNREACHABLE } from '../net/session.ts';
import { type Problem, problemOfEnd, problemOfRefusal, REMEDIES } from '../shell/problems.ts';
import { SERVER } from '../ui/address.ts';
import { limitedLifetime, onAbort, pause } from '../ui/lifetime.ts';

const JOIN_TIMEOUT_MS = 15_000;
const AFTER_DROP_MS = 500;

export type PartyMessage = {
  [Type in keyof PartyMessages]: { type: Type; content: PartyMessages[Type] };
}[keyof PartyMessages];

export interface PartyListener {
  /** Is asked before each try, since a party that was made is then joined by its code. */
  way(): { destination: Destination; terms?: Partial<SearchTerms> };
  connected(roomId: string, sessionId: string): void;
  message(message: PartyMessage): void;
  /** It tries again by itself. */
  interrupted(problem: Problem): void;
  ended(problem: Problem): void;
}

/** A ticket's or a party's socket, which is opened again whenever it drops. */
export class PartyLink {
  private link: Link<null> | undefined;
  private markClosed: ((code: number) => void) | undefined;
  private movingSeconds = RECONNECT_SECONDS;

  constructor(
    private readonly listener: PartyListener,
    private readonly signal: AbortSignal,
  ) {
    onAbort(signal, () => this.link?.leave());
    void this.keepConnected();
  }

  send(type: PartyRequest, text = ''): void {
    this.link?.send(type, new TextEncoder().encode(text));
  }

  /** For a socket that looks open, and has gone silent. */
  renew(): void {
    this.link?.abandon();
    this.markClosed?.(UNREACHABLE);
  }

  private async keepConnected(): Promise<void> {
    for (let hasNewToken = false; !this.signal.aborted;) {
      const problem = await this.stay().catch(problemOfRefusal);
      this.link = undefined;
      if (this.signal.aborted) return;
      if (problem === 'not_signed_in' && !hasNewToken) {
        hasNewToken = true;
        await replaceToken();
        continue;
      }
      const remedy = REMEDIES[problem];
      if (typeof remedy === 'string') return this.listener.ended(problem);
      this.listener.interrupted(problem);
      await pause(AFTER_DROP_MS + remedy.retryMs * Math.random(), this.signal);
    }
  }

  /** Resolves when the socket closes. Rejects with a `SessionError` if there is none. */
  private async stay(): Promise<Problem> {
    const { listener } = this;
    const token = await playerToken({ mayCreate: true });
    const { destination, terms } = listener.way();
    const options: JoinOptions = { ...terms, name: playerName() };
    const { signal } = limitedLifetime(JOIN_TIMEOUT_MS, this.signal);
    const seat = await reserveSeat({ endpoint: SERVER, destination, options, token }, signal).catch(
      (error: SessionError) => {
        if (error.ban) listener.message({ type: 'banned', content: error.ban });
        throw error;
      },
    );
    let link = (this.link = new Link<null>(SERVER, seat, {}, signal));
    await link.ready;
    for (;;) {
      const code = await this.listenTo(link);
      const next = code === MOVED_CODE && (await this.follow(link));
      if (!next) return problemOfClose(code);
      link = this.link = next;
    }
  }

  /** Resolves with the code that closes it. */
  private listenTo(link: Link<null>): Promise<number> {
    const { listener } = this;
    listener.connected(link.roomId, link.sessionId);
    return new Promise((resolve) => {
      this.markClosed = resolve;
      link.listen({
        frame() {},
        state() {},
        message: (type, content) => {
          const message = { type, content } as PartyMessage;
          if (message.type === 'moving') this.movingSeconds = message.content.seconds;
          listener.message(message);
        },
        closed: resolve,
      });
    });
  }

  /** To the same place on its next process, which keeps the waiting time. Nothing if that fails. */
  private follow({ resumeToken: token = '' }: Link<null>): Promise<Link<null> | undefined> {
    const seat = { endpoint: SERVER, token, flags: () => ({}), onReserved() {} };
    const { signal } = limitedLifetime(this.movingSeconds * 1000, this.signal);
    return reconnect<null>(seat, signal).catch(() => undefined);
  }
}

function problemOfClose(code: number): Problem {
  if (code === CloseCode.SERVER_STOPPING) return 'draining';
  const problem = problemOfEnd({ code, message: '' });
  return problem === 'expired' ? 'unreachable' : problem;
}
