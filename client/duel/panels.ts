import type { Game } from '../../engine/game.ts';
import { withBase } from '../ui/address.ts';
import { replayPath } from '../ui/board.ts';
import { fill, h, setText } from '../ui/dom.ts';
import { inviteLink } from '../ui/invite.ts';
import { after, childLifetime } from '../ui/lifetime.ts';
import { type Action, clearForPlay, openPanel, type Panel } from '../ui/panel.ts';
import type { Duel } from './duel.ts';
import { scoreRow } from './score-line.ts';
import { playResult } from './sounds.ts';
import { t } from './strings.ts';

export interface PanelSetting {
  parent: HTMLElement;
  signal: AbortSignal;
  inviteUrl: string;
  seats: Game['seats'];
  howToPlay: string;
  /** More to choose before a match. */
  commandRows?: () => HTMLElement[];
  sendReady: () => void;
  /** In a room of the queue, in place of a rematch. */
  afterMatch?: Action[];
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
    // The queue's room has no next match, so its result stays when the others leave.
    if (this.setting.afterMatch && before?.phase === 'over') return;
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
      const openWaitingPanel = setting.afterMatch ? openGathering : openWaiting;
      this.shown =
        duel.phase === 'over' ? openResult(setting, duel) : openWaitingPanel(setting, duel, before);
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
    const address = replayPath(replayId);
    shown.replayLink ??= shown.panel.addAction({ label: t.replay, run: address });
    shown.replayLink.setAttribute('href', withBase(address));
  }
}

const wordsFor = ({ seats }: PanelSetting) => (seats.max === 2 ? t.two : t.many);

/** Not `disabled`, which would drop the focus. */
function showAsked({ element }: Panel, { own }: Duel): void {
  element
    .querySelector('.primary')
    ?.setAttribute('aria-disabled', String(own?.wantsRematch ?? false));
}

/** A spectator has nothing to decide. */
function choices({ own }: Duel, label: string, run: () => void): Action[] {
  const ready = { label, run, primary: true };
  return own ? [ready, { label: t.lobby, run: '/' }] : [];
}

function outcomeOf({ own, contenders }: Duel): string {
  if (own?.hasWon) return t.won;
  const isOneOfMany = contenders.some(({ place }) => place > 1 && place !== own?.place);
  if (own) return isOneOfMany ? t.place(own.place) : t.lost;
  return t.wins(contenders.flatMap(({ hasWon, name }) => (hasWon ? name : [])).join(' & '));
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
  const { parent, signal, inviteUrl, seats, howToPlay, commandRows, sendReady } = setting;
  const words = wordsFor(setting);
  const why = before && departure(before, duel);
  const note = h('p');
  const help = h('p', { class: 'hint duel-help' }, howToPlay);
  const panel = openPanel({
    parent,
    signal,
    title: words.waiting,
    body: [
      why && h('p', { class: 'duel-note' }, why),
      ...(duel.own ? [...(commandRows?.() ?? []), inviteLink(inviteUrl), note, help] : [note]),
    ],
    actions: choices(duel, seats.bots ? words.start : t.ready, sendReady),
    followsPlay: before !== undefined,
  });
  return {
    panel,
    refresh(now) {
      const [waiter] = now.contenders.filter((each) => !each.isVacant);
      const howToStart = seats.bots ? words.practise : t.needs(seats.min);
      const toWatcher = waiter ? t.waitsForOpponent(waiter.name) : t.noPlayers;
      setText(note, now.own ? readyNote(now, t.isReady, t.awaitsStart) || howToStart : toWatcher);
      showAsked(panel, now);
    },
  };
}

/** Before a match of the queue, or after it for a page that was reloaded too late to see its end. */
function openGathering({ parent, signal, howToPlay, afterMatch }: PanelSetting): DuelPanel {
  const body = [h('p', { class: 'hint duel-help' }, howToPlay)];
  const actions = afterMatch?.map((action) => ({ ...action, primary: false }));
  return {
    panel: openPanel({ parent, signal, title: t.many.waiting, body, actions }),
    refresh() {},
  };
}

function openResult(setting: PanelSetting, duel: Duel): DuelPanel {
  const { parent, signal, commandRows, sendReady, afterMatch } = setting;
  const words = wordsFor(setting);
  const { own, isForfeited } = duel;
  const scores = h('div', { class: 'duel-result', hidden: isForfeited });
  const note = h('p', { class: 'duel-note', role: 'status' });
  const panel = openPanel({
    parent,
    signal,
    title: outcomeOf(duel),
    body: [scores, note, ...((own && commandRows?.()) || [])],
    actions: afterMatch ?? choices(duel, isForfeited ? words.next : t.rematch, sendReady),
    followsPlay: true,
  });
  playResult(own?.hasWon ?? true);
  return {
    panel,
    refresh(now) {
      const players = now.contenders.filter((each) => !each.isVacant);
      const ranked = players.length > 2 ? players.toSorted((a, b) => a.place - b.place) : players;
      fill(scores, ...ranked.map(scoreRow));
      setText(note, isForfeited ? words.forfeit : readyNote(now, t.wantsRematch, t.awaitsRematch));
      showAsked(panel, now);
    },
  };
}

type Sentence = (name: string) => string;

/** Empty unless some people have asked for the next match, and others have not. */
function readyNote({ contenders, own }: Duel, hasAsked: Sentence, awaits: Sentence): string {
  const people = contenders.filter((each) => !each.isVacant && !each.isBot);
  const asker = people.find((each) => each.wantsRematch);
  const other = people.find((each) => !each.wantsRematch);
  if (!asker || !other) return '';
  return own?.wantsRematch ? awaits(other.name) : hasAsked(asker.name);
}
