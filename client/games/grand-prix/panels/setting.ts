import { TICK_MS } from '../../../../games/car-race/constants.ts';
import type { GrandPrixState } from '../../../../schema/grand-prix.ts';
import type { HostRequest } from '../../../../schema/messages.ts';
import type { Session } from '../../../net/session.ts';
import { h } from '../../../ui/dom.ts';
import type { Action, Panel } from '../../../ui/panel.ts';
import { t } from '../strings.ts';

/** What a panel between two races is opened with. */
export interface PanelSetting {
  session: Session<GrandPrixState>;
  root: HTMLElement;
  signal: AbortSignal;
  inviteUrl: string;
  /** In a room of the queue, which has one race and no host. */
  afterMatch?: Action[];
}

export interface OpenPanel {
  panel: Panel;
  /** Call it on each patch. */
  refresh(state: GrandPrixState): void;
}

export const isHost = ({ state, sessionId }: Session<GrandPrixState>): boolean =>
  state.host === sessionId;

export const cupOf = ({ cupPlan }: GrandPrixState): string[] => (cupPlan ? cupPlan.split('/') : []);

export const secondsToNext = ({ nextAt, tick }: GrandPrixState): number =>
  Math.max(0, Math.ceil(((nextAt - tick) * TICK_MS) / 1000));

export function askAsHost(session: Session<GrandPrixState>, request: HostRequest): void {
  const subject = `host ${Object.keys(request.options ?? request).join()}`;
  session.send('host', new TextEncoder().encode(JSON.stringify(request)), subject);
}

export const tag = (text: string, isPlain = true): HTMLElement =>
  h('span', { class: isPlain ? 'tag plain' : 'tag' }, text);

/** The host's starts the race. Anyone else's tells the room that they are ready. */
export function readyAction(session: Session<GrandPrixState>, hostLabel: string): Action[] {
  const { state, sessionId } = session;
  const label = isHost(session) ? hostLabel : state.hosted ? t.ready : t.startNow;
  const canAsk = isHost(session) || state.entrants.has(sessionId);
  return canAsk ? [{ label, run: () => session.send('ready'), primary: true }] : [];
}

/** Not `disabled`, which would drop the focus. */
export function showAsked({ element }: Panel, session: Session<GrandPrixState>): void {
  const { entrants, cars } = session.state;
  const isIdle = isHost(session) ? cars.size === 0 : entrants.get(session.sessionId)?.ready;
  element.querySelector('.primary')?.setAttribute('aria-disabled', String(isIdle === true));
}
