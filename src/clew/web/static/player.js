// Play, pause, step, scrub and speed, over any run of frames.

import { el } from "./page.js";

const SPEEDS = { "Very slow": 0.25, Slow: 0.7, Steady: 5, Fast: 25, "Very fast": 250 }; // frames a second
const SHORTEST_TICK = 40;

export class Player {
  constructor(element, speed) {
    const button = (text, ariaLabel, onclick) => el("button", { ariaLabel, onclick }, text);
    const stepBy = (frames) => () => (this.pause(), this.show(this.at + frames));
    this.toggle = button("Play", null, () => (this.timer ? this.pause() : this.play()));
    this.toggle.className = "main";
    this.slider = el("input", {
      type: "range",
      min: 0,
      ariaLabel: "Step",
      oninput: () => (this.pause(), this.show(+this.slider.value)),
    });
    this.speed = el(
      "select",
      { ariaLabel: "Speed" },
      ...Object.keys(SPEEDS).map((name) => el("option", { selected: name === speed }, name)),
    );
    this.counter = el("span", { className: "help" });
    this.caption = el("p", { className: "caption", ariaLive: "polite", tabIndex: 0 });
    element.append(
      this.caption,
      el("div", { className: "row" }, this.slider, this.counter),
      el(
        "div",
        { className: "row" },
        button("‹ Back", "Step back", stepBy(-1)),
        this.toggle,
        button("Next ›", "Step forward", stepBy(1)),
        this.speed,
      ),
    );
    this.load(1, () => "");
  }

  /** `draw(frame)` shows a frame, from 0, and returns its caption. */
  load(frames, draw, at = 0, unit = "Step") {
    this.pause();
    Object.assign(this, { last: frames - 1, draw, unit });
    Object.assign(this.slider, { max: this.last, ariaLabel: unit });
    this.show(at);
  }

  show(frame) {
    this.at = this.slider.value = Math.max(0, Math.min(frame, this.last));
    this.counter.textContent = `${this.unit} ${this.at.toLocaleString()} of ${this.last.toLocaleString()}`;
    this.caption.textContent = this.draw(this.at);
  }

  play() {
    if (this.at === this.last) this.show(0);
    this.toggle.textContent = "Pause";
    this.caption.ariaLive = "off";
    const next = () => {
      const each = 1000 / SPEEDS[this.speed.value];
      this.timer = setTimeout(
        () => {
          this.show(this.at + Math.max(1, Math.round(SHORTEST_TICK / each)));
          if (this.at === this.last) this.pause();
          else next();
        },
        Math.max(each, SHORTEST_TICK),
      );
    };
    next();
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.toggle.textContent = "Play";
    this.caption.ariaLive = "polite";
  }
}
