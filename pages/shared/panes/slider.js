// A slider over values that Python lists. It is the browser's own range input, so keys, touch and screen readers work.
import { follow, nextRelease, sliders, update } from "./live.js";

const RESEND_AFTER = 3000; // milliseconds
const made = new WeakMap();
const screen = () => `${location.pathname} ${new URLSearchParams(location.search).get("lesson")}`;

for (const type of ["pointerdown", "keydown"])
  addEventListener(type, ({ target }) => target.closest?.(".slider") || document.body.classList.remove("is-sliding"), true);

class Slider {
  isMoved = false; // since it was last let go
  isHeld = false;
  release = 0;

  constructor(parent) {
    parent.innerHTML = `<div class="slider"><span aria-hidden="true"></span><output aria-hidden="true"></output>
      <input type="range" min="0"><small aria-hidden="true"><span></span><span></span></small></div>`;
    this.root = parent.firstChild;
    [this.label, this.output, this.input, this.ends] = this.root.children;
    const on = (types, act) => types.forEach((type) => this.input.addEventListener(type, act));
    on(["pointerdown", "keydown"], () => (this.isHeld = true));
    on(["input"], () => this.move());
    on(["pointerup", "pointercancel", "keyup", "blur"], () => this.letGo());
    on(["change"], () => this.isHeld || this.letGo()); // a screen reader presses nothing
  }

  get value() {
    return this.track.values[this.input.value];
  }

  // Show what the latest run says.
  rest() {
    if (this.track === this.data && this.isResting) return;
    const { texts, place, isDisabled } = (this.track = this.data);
    Object.assign(this.input, { max: texts.length - 1, value: place, disabled: isDisabled });
    [this.ends.firstChild.textContent, this.ends.lastChild.textContent] = [texts[0], texts.at(-1)];
    this.isResting = true;
    this.write();
  }

  write() {
    const { values, texts, place, label, labelOnceMoved } = this.track;
    const at = this.input.valueAsNumber;
    this.input.ariaLabel = this.label.textContent = at === place ? label : labelOnceMoved;
    this.input.ariaValueText = this.output.textContent = texts[at];
    Object.assign(this.input, { ariaValueMin: values[0], ariaValueMax: values.at(-1), ariaValueNow: values[at] });
    this.root.style.setProperty("--share", at / (texts.length - 1 || 1));
  }

  move() {
    if (!this.isMoved) this.label.style.minHeight = `${this.label.offsetHeight}px`; // the track stays under the hand
    if (!this.isMoved) this.screen = screen();
    [this.isMoved, this.isResting] = [true, false];
    document.body.classList.add("is-sliding");
    this.write();
    const box = this.track.box && document.querySelector(`.st-key-${this.track.box} input`);
    if (box) box.value = this.input.valueAsNumber === this.track.place ? box.defaultValue : this.value;
    follow();
  }

  letGo() {
    this.isHeld = false;
    if (!this.isMoved) return;
    this.isMoved = false;
    if (this.screen !== screen()) return update(); // the page was left in mid-drag
    this.release = nextRelease();
    if (this.data.address) this.writeAddress();
    this.send({ number: this.release, value: this.value });
  }

  // Here and not in the run, so that the address is right even if a link is followed at once.
  writeAddress() {
    const url = new URL(location.href);
    if (this.value === this.data.address.default) url.searchParams.delete(this.data.key);
    else url.searchParams.set(this.data.key, this.value);
    history.replaceState(history.state, "", url);
    dispatchEvent(new PopStateEvent("popstate")); // Streamlit reads the address only then
  }

  send(released) {
    if (!sliders.has(this) || released.number !== this.release || this.release <= this.data.heard) return;
    this.setTriggerValue("released", released);
    setTimeout(() => this.send(released), RESEND_AFTER); // Streamlit drops what is sent while it is disconnected
  }
}

export default ({ parentElement, data, setTriggerValue }) => {
  const slider = made.get(parentElement) ?? new Slider(parentElement);
  made.set(parentElement, Object.assign(slider, { data, setTriggerValue }));
  sliders.add(slider);
  update(data);
  return () => sliders.delete(slider) && update();
};
