import { fill, h, setText } from '../../ui/dom.ts';
import { inviteLink } from '../../ui/invite.ts';
import { type Action, openPanel } from '../../ui/panel.ts';
import type { Duel } from './duel.ts';
import { scoreRow } from './score-line.ts';
import { playResult } from './sounds.ts';
import { t } from './strings.ts';

export interface PanelSetting {
  parent: HTMLElement;
  signal: AbortSignal;
  inviteUrl: string;
  howToPlay: string;
  sendReady: () => void;
}

/** Keeps an open panel up to date. */
export type RefreshPanel = (duel: Duel) => void;

/** A spectator has nothing to decide. */
function choices({ own }: Duel, label: string, run: () => void): Action[] {
  const ready = { label, run, primary: true };
  return own ? [ready, { label: t.lobby, run: '/' }] : [];
}

export function openWaiting(setting: PanelSetting, duel: Duel): RefreshPanel {
  const { parent, signal, inviteUrl, howToPlay, sendReady } = setting;
  const note = h('p');
  const body = duel.own
    ? [inviteLink(inviteUrl), note, h('p', { class: 'hint duel-help' }, howToPlay)]
    : [note];
  const actions = choices(duel, t.playBot, sendReady);
  openPanel({ parent, signal, title: t.waiting, body, actions });
  return ({ own, contenders }) => {
    const waiter = contenders.find((each) => !each.isVacant);
    setText(note, own ? t.practise : waiter ? t.waitsForOpponent(waiter.name) : t.noPlayers);
  };
}

export function openResult({ parent, signal, sendReady }: PanelSetting, duel: Duel): RefreshPanel {
  const { own, contenders, isForfeited } = duel;
  const winner = contenders.find((each) => each.hasWon);
  const title = own ? (own.hasWon ? t.won : t.lost) : t.wins(winner?.name ?? '');
  const scores = h('div', { class: 'duel-result', hidden: isForfeited });
  const note = h('p', { class: 'duel-note', role: 'status' });
  const actions = choices(duel, isForfeited ? t.nextOpponent : t.rematch, sendReady);
  const { element } = openPanel({ parent, signal, title, body: [scores, note], actions });
  playResult(own?.hasWon ?? true);
  return (now) => {
    fill(scores, ...now.contenders.map(scoreRow));
    setText(note, isForfeited ? t.forfeit : rematchNote(now));
    // Not `disabled`, which would drop the focus.
    const hasAsked = String(now.own?.wantsRematch ?? false);
    element.querySelector('.primary')?.setAttribute('aria-disabled', hasAsked);
  };
}

function rematchNote({ contenders, own }: Duel): string {
  const asker = contenders.find((each) => each.wantsRematch);
  const other = contenders.find((each) => !each.wantsRematch);
  if (!asker || !other) return '';
  return asker === own ? t.awaitsRematch(other.name) : t.wantsRematch(asker.name);
}
