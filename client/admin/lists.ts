import { AUDIT_PAGE_ENTRIES, type AuditEntry, type Ban, type Report } from '../../schema/admin.ts';
import { type Child, h } from '../ui/dom.ts';
import {
  banButton,
  closeButton,
  hideButton,
  liftButton,
  removeButton,
  renameButton,
} from './actions.ts';
import { live } from './live.ts';
import { card, hint, item, list, playerLink, replayButton, when } from './parts.ts';

function reportItem({ id, at, reporterId, reporterName, playerId, matchId, name, reason }: Report) {
  return item(
    [
      h('p', {}, matchId ? 'A record of ' : 'The name ', playerLink(playerId, name)),
      reason && h('p', { dir: 'auto' }, reason),
      h('p', { class: 'hint' }, `${when(at)}, by `, playerLink(reporterId, reporterName)),
    ],
    matchId && replayButton(matchId),
    matchId && removeButton(matchId, playerId),
    playerId ? renameButton(playerId, name) : hideButton(name),
    playerId && banButton({ playerId, name }),
    closeButton(id, name),
  );
}

export function banItem({ id, playerId, name, address, reason, until, createdAt }: Ban) {
  const whom = name ?? (playerId ? 'A player who is not stored' : `Everyone at ${address}`);
  const term = until ? `until ${when(until)}` : 'for good';
  const facts = [
    playerLink(name && playerId, whom),
    h('p', { dir: 'auto' }, reason),
    hint(`From ${when(createdAt)} ${term}`, playerId && address && `and everyone at ${address}`),
  ];
  return item(facts, liftButton(id, whom));
}

export function auditItem(
  entry: Pick<AuditEntry, 'at' | 'action' | 'details'> & Partial<AuditEntry>,
) {
  const { at, action, playerId, details, address } = entry;
  const facts = Object.entries(details).map(([name, value]) => `${name}: ${String(value)}`);
  return item([
    h('p', {}, h('strong', {}, `${action} `), playerId && playerLink(playerId, 'player')),
    hint(...facts),
    hint(when(at), address && `from ${address}`),
  ]);
}

export const reportsTab = (signal: AbortSignal): Child[] => [
  live<Report[]>('reports', signal, (reports) => [
    card('Open reports, the oldest first', list(reports.map(reportItem), 'Nothing is waiting.')),
  ]),
];

export const bansTab = (signal: AbortSignal): Child[] => [
  live<Ban[]>('bans', signal, (bans) => [
    card('Bans in force', list(bans.map(banItem), 'Nobody is banned.')),
  ]),
];

/** `before` is a time, for an older page. */
export const logTab = (signal: AbortSignal, before?: string): Child[] => [
  live<AuditEntry[]>(`audit-log${before ? `?before=${before}` : ''}`, signal, (entries) => [
    card(
      'Audit log',
      list(
        entries.map(auditItem),
        before ? 'There is nothing older.' : 'Nothing has been done yet.',
      ),
      entries.length === AUDIT_PAGE_ENTRIES &&
        h('a', { class: 'button', href: `#log/${entries.at(-1)?.at}` }, 'Older'),
    ),
  ]),
];
