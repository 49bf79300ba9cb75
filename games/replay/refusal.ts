export type RefusalCode =
  | 'not_a_replay'
  | 'too_large'
  | 'newer_version'
  | 'unknown_circuit'
  | 'damaged'
  | 'impossible'
  | 'false_claim';

/** Why a file is no evidence of a run. */
export class ReplayRefusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

export const damaged = (detail: string) =>
  new ReplayRefusal('damaged', `The replay is damaged: ${detail}.`);

export const impossible = (detail: string) =>
  new ReplayRefusal('impossible', `The replay shows what cannot happen: ${detail}.`);
