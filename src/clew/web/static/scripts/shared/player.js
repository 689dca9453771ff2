// Play, pause, step, scrub and speed, over any run of frames.

import { el } from "/play/dom.js";

// In frames a second.
const SPEEDS = {
  "Very slow": 0.25,
  Slow: 0.7,
  Steady: 5,
  Fast: 25,
  "Very fast": 250,
  Fastest: 5000,
};
const SHORTEST_TICK = 40;

export class Player {
  /** The caption comes last, so that the buttons stay where they are as its height changes. */
  constructor(element, speed, { hidesWhenStill = false } = {}) {
    const button = (text, ariaLabel, onclick) => el("button", { ariaLabel, onclick }, text);
    const option = (name) => el("option", { selected: name === speed }, name);
    this.toggle = button("Play", null, () => (this.timer ? this.pause() : this.play()));
    this.toggle.className = "main toggle";
    this.jump = button("Solution »", null, () => this.seek(this.nextStop()));
    this.slider = el("input", {
      type: "range",
      min: 0,
      oninput: () => this.seek(+this.slider.value),
    });
    this.ticks = el("div", { className: "ticks" });
    this.speed = el("select", { ariaLabel: "Speed" }, ...Object.keys(SPEEDS).map(option));
    this.counter = el("span", { className: "help counter" });
    this.caption = el("p", { className: "caption", ariaLive: "polite", tabIndex: 0 });
    const back = button("‹", "Step back", () => this.seek(this.at - 1));
    const forward = button("›", "Step forward", () => this.seek(this.at + 1));
    const track = el("div", { className: "track" }, this.slider, this.ticks);
    this.rows = [
      el("div", { className: "row buttons" }, back, this.toggle, forward, this.jump, this.speed),
      el("div", { className: "row" }, track, this.counter),
    ];
    this.hidesWhenStill = hidesWhenStill;
    element.append(...this.rows, this.caption);
    this.load({ frames: 1, draw: () => "" });
  }

  /** `draw(frame)` shows a frame, from 0, and returns its caption. Play pauses at each of `stops`. */
  load({ frames, draw, at = 0, unit = "Step", stops = [] }) {
    this.pause();
    this.last = frames - 1;
    this.draw = draw;
    this.unit = unit;
    this.stops = stops;
    Object.assign(this.slider, { max: this.last, ariaLabel: unit });
    this.jump.hidden = !stops.length;
    for (const row of this.rows) row.hidden = this.hidesWhenStill && frames === 1;
    this.ticks.replaceChildren(...stops.map((stop) => this.tick(stop)));
    this.show(at);
  }

  tick(frame) {
    const mark = el("i");
    mark.style.left = `${(100 * frame) / this.last}%`;
    return mark;
  }

  nextStop() {
    return this.stops.find((stop) => stop > this.at) ?? this.last;
  }

  seek(frame) {
    this.pause();
    this.show(frame);
  }

  show(frame) {
    this.at = Math.max(0, Math.min(frame, this.last));
    this.slider.value = String(this.at);
    this.counter.textContent = `${this.unit} ${this.at.toLocaleString()} of ${this.last.toLocaleString()}`;
    this.caption.textContent = this.draw(this.at);
  }

  play() {
    if (this.at === this.last) this.show(0);
    const stop = this.nextStop();
    this.toggle.textContent = "Pause";
    this.caption.ariaLive = "off";
    const wait = () => {
      const each = 1000 / SPEEDS[this.speed.value];
      this.timer = setTimeout(advance, Math.max(each, SHORTEST_TICK), each);
    };
    const advance = (each) => {
      const frames = Math.max(1, Math.round(SHORTEST_TICK / each));
      this.show(Math.min(this.at + frames, stop));
      if (this.at === stop) this.pause();
      else wait();
    };
    wait();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.toggle.textContent = "Play";
    this.caption.ariaLive = "polite";
  }
}
