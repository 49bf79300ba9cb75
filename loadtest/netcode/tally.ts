/** What was seen under one set of conditions, by every driver in every room. */
export class Tally {
  readonly roundTripsMs: number[] = [];
  readonly responsesMs: number[] = [];
  inputs = 0;
  lateInputs = 0;
  /** In units, as are the next three. */
  readonly corrections: number[] = [];
  readonly npcErrors: number[] = [];
  readonly humanErrors: number[] = [];
  /** For each contact, how far apart the two cars were drawn. */
  readonly contactGaps: number[] = [];
  readonly recoveriesMs = { cut: [] as number[], silence: [] as number[] };
}
