const query = matchMedia('(prefers-reduced-motion: reduce)');

/** Whether to leave out shakes, leans, flashes and other motion that play does not need. */
export function prefersReducedMotion(): boolean {
  return query.matches;
}
