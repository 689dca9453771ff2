// Random choices that are the same on every run.

export class Random {
  constructor(seed) {
    this.state = seed;
  }

  /** A whole number from 0 up to `count`, which is left out. */
  below(count) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  choice(list) {
    return list[this.below(list.length)];
  }

  /** A list of what `make()` gives. */
  list(length, make) {
    return Array.from({ length }, () => make());
  }
}
