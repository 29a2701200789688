/** What the device is like. */

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function coarsePointer() {
  return matchMedia("(pointer: coarse)").matches;
}
