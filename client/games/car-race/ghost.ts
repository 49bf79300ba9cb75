import type { Game } from '../../../engine/game.ts';
import { openReplay } from '../../../engine/replay/verify.ts';
import type { Car } from '../../../games/car-race/car.ts';
import { TICK_MS } from '../../../games/car-race/constants.ts';
import {
  findGhostLap,
  type GhostLap,
  type GhostWorld,
} from '../../../games/car-race/replay/ghost.ts';
import type { Pose, Track } from '../../../games/car-race/track.ts';
import { formatLapTime } from '../../i18n/format.ts';
import { locale, strings } from '../../i18n/language.ts';
import { isShortcut } from '../../input/keyboard.ts';
import { inSlices } from '../../replay/in-slices.ts';
import { fetchReplay } from '../../replay/load.ts';
import { SERVER } from '../../ui/address.ts';
import { h, setText } from '../../ui/dom.ts';
import { icon } from '../../ui/icons.ts';
import { childLifetime } from '../../ui/lifetime.ts';
import { flashNotice } from '../../ui/notice.ts';
import { topPanel } from '../../ui/panel.ts';
import type { TopRow } from './records.ts';
import { t } from './strings.ts';

const own = strings({ en: { offer: 'Race your best' }, ja: { offer: '自己ベストと走る' } });

/** A car is drawn past the line before the server counts its lap, and a grid lies before it, so the gap holds still here. */
const LINE_ZONE_UNITS = 55;

const gapSeconds = new Intl.NumberFormat(locale, {
  signDisplay: 'always',
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});

/** A best lap of a stored replay. None if there is no such lap or replay. */
async function loadGhost(
  game: Game<GhostWorld>,
  id: string,
  bestLapMs: number | undefined,
  signal: AbortSignal,
): Promise<GhostLap | undefined> {
  const file = await fetchReplay(SERVER, id, signal);
  return file && inSlices(findGhostLap(openReplay(file, [game]), { bestLapMs }), signal);
}

/** Offers the player's best lap and the record lap in turn, and runs a chosen lap against each of the player's. */
export class GhostRace {
  readonly element: HTMLElement;
  private readonly caption = h('span', { class: 'hud-label' });
  private readonly reading = h('span', { class: 'hud-value' });
  private lap: GhostLap | undefined;
  private loading: AbortController | undefined;
  /** The replay that is running, or loading. */
  private chosenId: string | undefined;
  private linkedId: string | null;
  private record: TopRow | undefined;
  private gapMs: number | undefined;

  constructor(
    private readonly game: Game<GhostWorld>,
    private readonly track: Track,
    private readonly signal: AbortSignal,
    linkedId: string | null,
  ) {
    const toggle = () => this.toggle();
    this.element = h(
      'button',
      {
        class: 'hud-box race-ghost',
        type: 'button',
        hidden: true,
        'aria-keyshortcuts': 'G',
        onclick: toggle,
        // With the focus, Enter would work this button in place of a panel's.
        onmousedown: (event) => event.preventDefault(),
      },
      icon('ghost'),
      this.caption,
      this.reading,
      h('kbd', { 'aria-hidden': 'true' }, 'G'),
    );
    addEventListener(
      'keydown',
      (event) => {
        if (event.code === 'KeyG' && !event.repeat && !isShortcut(event) && !topPanel()) toggle();
      },
      { signal },
    );
    this.linkedId = linkedId?.trim() || null;
    if (this.linkedId) toggle();
  }

  /** Updates the gauge, and gives where the ghost is. `car` is the player's, if there is one. */
  follow(car: Car | undefined, tick: number, record: TopRow | undefined): Pose | undefined {
    const { lap, element } = this;
    this.record = record;
    element.hidden = !car || !(lap ?? this.linkedId ?? record);
    element.ariaPressed = String(lap !== undefined);
    if (!car || !lap) {
      this.gapMs = undefined;
      const offer = this.linkedId ? undefined : (record?.own ?? record);
      const caption = record?.own ? own.offer : t.raceRecord;
      this.write(offer ? caption : t.ghost, offer ? formatLapTime(offer.score) : '');
      return;
    }

    const msIntoLap = (tick - car.lapStart) * TICK_MS;
    const { along } = this.track.locate(car.x, car.z);
    if (Math.min(along, this.track.length - along) > LINE_ZONE_UNITS) {
      this.gapMs = lap.gapMs(along, msIntoLap);
    }
    const { gapMs } = this;
    this.write(
      lap.name,
      gapMs === undefined ? formatLapTime(lap.lapMs) : gapSeconds.format(gapMs / 1000),
    );
    return msIntoLap <= lap.lapMs ? lap.poseAt(msIntoLap) : undefined;
  }

  private write(caption: string, reading: string): void {
    setText(this.caption, caption);
    setText(this.reading, reading);
    this.reading.dataset.gap = this.gapMs === undefined ? '' : this.gapMs > 0 ? 'behind' : 'ahead';
  }

  /** On to the next lap that is on offer, and after the last to none. */
  private toggle(): void {
    const { linkedId, record, chosenId } = this;
    const offers = linkedId ? [linkedId] : [...new Set([record?.own?.replayId, record?.replayId])];
    const ids = offers.filter((id) => id !== undefined);
    const next = ids[chosenId ? ids.indexOf(chosenId) + 1 : 0];
    this.drop();
    if (next) void this.load(next);
  }

  private drop(): void {
    this.loading?.abort();
    this.loading = this.lap = this.chosenId = undefined;
  }

  private async load(id: string): Promise<void> {
    this.chosenId = id;
    const { signal } = (this.loading = childLifetime(this.signal));
    const row = [this.record?.own, this.record].find((each) => each?.replayId === id);
    const lap = await loadGhost(this.game, id, row?.score, signal).catch(() => undefined);
    if (signal.aborted) return;
    if (lap?.trackFingerprint === this.track.fingerprint) {
      this.lap = lap;
      return;
    }
    this.drop();
    this.linkedId = null;
    flashNotice(t.noGhost, this.signal);
  }
}
