import { fill, h, setText } from '../../ui/dom.ts';
import { inviteLink } from '../../ui/invite.ts';
import { after, childLifetime } from '../../ui/lifetime.ts';
import { type Action, clearForPlay, openPanel, type Panel } from '../../ui/panel.ts';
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

interface DuelPanel {
  panel: Panel;
  refresh(duel: Duel): void;
}

/** The last point is seen before the result covers it. */
const RESULT_DELAY_MS = 1000;

/** Opens the panel that goes with each phase, and closes the one before. */
export class DuelPanels {
  private life: AbortController | undefined;
  private shown: (DuelPanel & { replayLink?: HTMLElement }) | undefined;
  private latest: Duel | undefined;
  /** Of the last match, until the next begins. */
  private replayId: string | null = null;

  constructor(private readonly setting: PanelSetting) {}

  show(duel: Duel, followsPoint: boolean): void {
    const before = this.latest;
    this.latest = duel;
    if (duel.phase === before?.phase && duel.isForfeited === before.isForfeited) {
      return this.refresh();
    }
    this.life?.abort();
    this.shown = undefined;
    if (duel.phase === 'countdown') {
      this.replayId = null;
      clearForPlay();
    }
    if (duel.phase !== 'waiting' && duel.phase !== 'over') return;

    this.life = childLifetime(this.setting.signal);
    const setting = { ...this.setting, signal: this.life.signal };
    const open = () => {
      this.shown =
        duel.phase === 'over' ? openResult(setting, duel) : openWaiting(setting, duel, before);
      this.refresh();
    };
    if (followsPoint) after(RESULT_DELAY_MS, setting.signal, open);
    else open();
  }

  /** It may come before or after the state that ends the match. */
  offerReplay(replayId: string | null): void {
    this.replayId = replayId;
    this.refresh();
  }

  private refresh(): void {
    const { shown, latest, replayId } = this;
    if (!shown || !latest) return;
    shown.refresh(latest);
    if (!replayId) return;
    const address = `/replay/${encodeURIComponent(replayId)}`;
    shown.replayLink ??= shown.panel.addAction({ label: t.replay, run: address });
    shown.replayLink.setAttribute('href', address);
  }
}

/** A spectator has nothing to decide. */
function choices({ own }: Duel, label: string, run: () => void): Action[] {
  const ready = { label, run, primary: true };
  return own ? [ready, { label: t.lobby, run: '/' }] : [];
}

function outcomeOf({ own, contenders }: Duel): string {
  if (own) return own.hasWon ? t.won : t.lost;
  return t.wins(contenders.find((each) => each.hasWon)?.name ?? '');
}

/** Why a room that had two players waits again. A forfeit has had a panel of its own. */
function departure(before: Duel, now: Duel): string | undefined {
  const leaver = before.contenders.find(
    (each, at) => !each.isVacant && !each.isBot && now.contenders[at]?.isVacant,
  );
  if (!leaver || before.isForfeited) return;
  return before.phase === 'over' ? t.leftAfter(leaver.name) : t.leftBefore(leaver.name);
}

function openWaiting(setting: PanelSetting, duel: Duel, before: Duel | undefined): DuelPanel {
  const { parent, signal, inviteUrl, howToPlay, sendReady } = setting;
  const why = before && departure(before, duel);
  const note = h('p');
  const help = h('p', { class: 'hint duel-help' }, howToPlay);
  const panel = openPanel({
    parent,
    signal,
    title: t.waiting,
    body: [
      why && h('p', { class: 'duel-note' }, why),
      ...(duel.own ? [inviteLink(inviteUrl), note, help] : [note]),
    ],
    actions: choices(duel, t.playBot, sendReady),
    followsPlay: before !== undefined,
  });
  return {
    panel,
    refresh({ own, contenders }) {
      const waiter = contenders.find((each) => !each.isVacant);
      setText(note, own ? t.practise : waiter ? t.waitsForOpponent(waiter.name) : t.noPlayers);
    },
  };
}

function openResult({ parent, signal, sendReady }: PanelSetting, duel: Duel): DuelPanel {
  const { own, isForfeited } = duel;
  const scores = h('div', { class: 'duel-result', hidden: isForfeited });
  const note = h('p', { class: 'duel-note', role: 'status' });
  const panel = openPanel({
    parent,
    signal,
    title: outcomeOf(duel),
    body: [scores, note],
    actions: choices(duel, isForfeited ? t.nextOpponent : t.rematch, sendReady),
    followsPlay: true,
  });
  playResult(own?.hasWon ?? true);
  return {
    panel,
    refresh(now) {
      fill(scores, ...now.contenders.map(scoreRow));
      setText(note, isForfeited ? t.forfeit : rematchNote(now));
      // Not `disabled`, which would drop the focus.
      const hasAsked = String(now.own?.wantsRematch ?? false);
      panel.element.querySelector('.primary')?.setAttribute('aria-disabled', hasAsked);
    },
  };
}

function rematchNote({ contenders, own }: Duel): string {
  const asker = contenders.find((each) => each.wantsRematch);
  const other = contenders.find((each) => !each.wantsRematch);
  if (!asker || !other) return '';
  return asker === own ? t.awaitsRematch(other.name) : t.wantsRematch(asker.name);
}
