// Shows what Python draws, and passes on what the student does. view.py lists the state.

const UNITS = 10; // of the picture to a pixel, as in svg.py
const LEGIBLE = 0.72; // the smallest scale at which the lettering is easy to read
const REACH = { mouse: 16, finger: 28 }; // pixels from a handle that still pick it up
const SLOP = 4; // pixels that a click may wander
const DOUBLE_CLICK = 400; // milliseconds
const PATIENCE = 3000; // milliseconds without an answer before the demo says so
const PIECE = 2 ** 18; // bytes of a file in one message: a second on a slow link
// A page without a Run menu, such as the slides, has its own advice.
const REVIVE =
  document.body.dataset.linregRevive ??
  "choose Run ▸ Run All Cells to bring the demo back to life.";
const SILENT = `Python has not answered yet. Unless it is still busy, ${REVIVE}`;
const GONE = `Python has stopped or cannot be reached: ${REVIVE}`;
const CONTROL_KEYS = /^(Arrow.*|Home|End|Enter| )$/;
const TYPED_IN = "select, [type=text], [type=number]";

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Not crypto.randomUUID, which a hub served over plain HTTP does not have.
const uniqueName = () => Math.random().toString(36).slice(2);

/** Keeps one request in flight. What happens meanwhile waits, and only its latest form is sent. */
class Link {
  waiting = [];
  sent = [];
  request = null;

  constructor(model, say) {
    this.model = model;
    this.say = say;
  }

  post(event) {
    const last = this.waiting.at(-1);
    const replaces = ["set", "move"].includes(event.type);
    if (replaces && last?.type === event.type && last.name === event.name) this.waiting.pop();
    this.waiting.push(event);
    if (!this.request || this.overdue) this.send();
  }

  /** Whether Python has yet to see the student's latest change to this control. */
  owes(name) {
    return [...this.sent, ...this.waiting].some((event) => event.name === name);
  }

  acknowledge() {
    if (this.model.get("answered") !== this.request) return;
    clearTimeout(this.timer);
    this.request = null;
    this.sent = [];
    this.say("");
    if (this.waiting.length) this.send();
  }

  /** The request may be lost, so the next one need not wait for it. */
  giveUp(why) {
    clearTimeout(this.timer);
    this.overdue = true;
    this.say(why);
  }

  send() {
    // A piece of a file travels alone.
    const firstPiece = this.waiting.findIndex((event) => event.bytes);
    this.sent = this.waiting.splice(0, firstPiece < 0 ? Infinity : Math.max(firstPiece, 1));
    const { bytes, file, start, size } = this.sent[0];
    if (start) this.say(`Sending ${file}: ${Math.round((100 * start) / size)}%`);
    this.request = uniqueName();
    this.overdue = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.giveUp(SILENT), PATIENCE);
    const events = this.sent.map((event) => ({ ...event, bytes: undefined }));
    try {
      this.model.send({ id: this.request, events }, undefined, bytes ? [bytes] : []);
    } catch {
      this.giveUp(GONE);
    }
  }
}

// Each builder returns an input's node, and a function that shows a value in it.
const BUILDERS = {
  slider({ label, min, max, step }, set) {
    const range = element("input", { type: "range", min, max, step, ariaLabel: label });
    const box = element("input", { type: "number", min, max, step, ariaLabel: `${label}, typed` });
    const decimals = `${step}`.split(".")[1]?.length ?? 0;
    let typing = false;
    const show = (value) => {
      range.value = value;
      if (!typing) box.value = value.toFixed(decimals);
    };
    range.oninput = () => {
      show(range.valueAsNumber);
      set(range.valueAsNumber);
    };
    box.oninput = box.onblur = ({ type }) => {
      typing = type === "input";
    };
    box.onchange = () => {
      typing = false;
      if (box.value !== "") range.value = box.value; // which keeps it to the ends and the steps
      box.value = range.valueAsNumber.toFixed(decimals);
      set(range.valueAsNumber);
    };
    // JupyterLab cancels the input that Enter stands for, and with it the change.
    box.addEventListener("keydown", ({ key }) => key === "Enter" && box.onchange());
    return [element("div", {}, element("span", {}, label), range, box), show];
  },

  stops({ label, options }, set) {
    const range = element("input", { type: "range", max: options.length - 1, ariaLabel: label });
    const text = element("span", { className: "linreg-stop" });
    const show = (value) => {
      range.value = options.indexOf(value);
      range.ariaValueText = text.textContent = value;
    };
    range.oninput = () => {
      show(options[range.value]);
      set(options[range.value]);
    };
    return [element("div", {}, element("span", {}, label), range, text), show];
  },

  buttons: (control, set) => ticks(control, "radio", (ticked) => set(ticked[0])),

  several: (control, set) => ticks(control, "checkbox", set),

  menu({ label, options }, set) {
    const menu = element("select", { ariaLabel: label, onchange: () => set(menu.value) });
    menu.append(...options.map((option) => new Option(option, option)));
    const show = (value) => Object.assign(menu, { value });
    return [element("label", {}, element("span", {}, label), menu), show];
  },

  switch({ label }, set) {
    const box = element("input", { type: "checkbox", onchange: () => set(box.checked) });
    return [element("label", {}, box, label), (checked) => Object.assign(box, { checked })];
  },

  text({ label, placeholder }, set) {
    const box = element("input", { type: "text", placeholder, oninput: () => set(box.value) });
    const show = (value) => box.value === value || Object.assign(box, { value });
    return [element("label", {}, element("span", {}, label), box), show];
  },

  upload({ name, label, accept, most }, _, link) {
    const chooser = element("input", { type: "file", accept, hidden: true });
    chooser.onchange = async () => {
      const [file] = chooser.files;
      if (file.size > most) link.say(`${file.name} is over the limit of ${most / 2 ** 20} MB.`);
      else {
        const whole = await file.arrayBuffer();
        const piece = { type: "file", name, file: file.name, size: whole.byteLength };
        for (let start = 0; start === 0 || start < piece.size; start += PIECE)
          link.post({ ...piece, start, bytes: whole.slice(start, start + PIECE) });
      }
      chooser.value = ""; // so that the same file, corrected, can be chosen again
    };
    const button = element("button", { onclick: () => chooser.click() }, label);
    return [element("div", {}, button, chooser)];
  },

  hidden: () => [element("div", { hidden: true })],

  button({ name, label }, _, link) {
    return [element("button", { onclick: () => link.post({ type: "press", name }) }, label)];
  },
};

function ticks({ label, options }, type, set) {
  const name = uniqueName();
  const onchange = () => set(options.filter((_, i) => boxes[i].checked));
  const boxes = options.map(() => element("input", { type, name, onchange }));
  const list = element("div", {}, ...boxes.map((box, i) => element("label", {}, box, options[i])));
  const role = type === "radio" ? "radiogroup" : "group";
  const show = (value) => {
    const ticked = new Set([value].flat());
    for (const [i, box] of boxes.entries()) box.checked = ticked.has(options[i]);
  };
  return [element("div", { role, ariaLabel: label }, element("span", {}, label), list), show];
}

/** The row of inputs. One is rebuilt only if Python changes it, so the others keep their focus. */
class Controls {
  node = element("div", { className: "linreg-controls" });
  built = [];

  constructor(link) {
    this.link = link;
  }

  build(controls) {
    for (const [i, control] of controls.entries()) {
      const [old, recipe] = [this.built[i], JSON.stringify(control)];
      if (old?.recipe === recipe) continue;
      const set = (value) => this.link.post({ type: "set", name: control.name, value });
      const [node, show] = BUILDERS[control.kind](control, set, this.link);
      node.className = `linreg-${control.kind}`;
      if (old) old.node.replaceWith(node);
      else this.node.append(node);
      this.built[i] = { name: control.name, recipe, node, show };
    }
  }

  show(values) {
    for (const { name, show } of this.built) if (!this.link.owes(name)) show?.(values[name]);
  }
}

/** The picture: whole, or on a narrow screen in two parts, one above the other. */
class Picture {
  node = element("div", { className: "linreg-picture", role: "img" });

  constructor(link) {
    this.link = link;
    // A shadow root keeps the names of clips and markers apart from those of other demos.
    const root = this.node.attachShadow({ mode: "open" });
    root.innerHTML = `
      <style>svg { display: block; margin: auto; user-select: none; -webkit-user-select: none }</style>
      <svg><g id="all"><g id="backdrop"/><g id="marks"/>
        <circle id="ring" r="170" fill="#C7530040" stroke="#C75300" stroke-width="25" display="none"/>
      </g></svg><svg></svg>`;
    this.parts = [...root.querySelectorAll("svg")];
    for (const id of ["backdrop", "marks", "ring"]) this[id] = root.getElementById(id);
    for (const part of this.parts) {
      part.onpointerdown = (event) => this.down(event);
      part.onpointermove = (event) => this.move(event);
      part.onpointerup = part.onpointercancel = (event) => this.up(event);
      // A finger that has picked something up must not scroll the page as well.
      const hold = (event) => this.held?.offset && event.preventDefault();
      part.addEventListener("touchstart", hold, { passive: false });
    }
  }

  setBackdrop({ description, size, fold, backdrop }) {
    Object.assign(this, { size, fold });
    this.node.ariaLabel = description;
    this.backdrop.innerHTML = backdrop;
  }

  setFrame({ marks, drag }) {
    this.marks.innerHTML = marks;
    this.drag = drag;
  }

  fit(pixels) {
    const [width, height] = this.size;
    const least = (LEGIBLE * width) / UNITS;
    const folded = this.fold && pixels < least;
    const cut = folded ? this.fold * width : width;
    for (const [i, span] of [cut, width - cut].entries()) {
      this.parts[i].setAttribute("viewBox", `${i ? cut : 0} 0 ${span} ${height}`);
      this.parts[i].style.width = folded ? `min(100%, ${span / UNITS}px)` : "100%";
    }
    this.parts[1].innerHTML = folded ? '<use href="#all"/>' : "";
    this.parts[1].style.display = folded ? "" : "none";
    // With nowhere to fold, it scrolls sideways rather than shrink any further.
    this.parts[0].style.minWidth = this.fold ? "" : `${least}px`;
    if (!this.fold && pixels < least) this.node.tabIndex = 0;
  }

  /** Return where an event is in the picture, and what a drag from there would hold. */
  locate(event) {
    const toPicture = event.currentTarget.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
    const reach = toPicture.a * (event.pointerType === "mouse" ? REACH.mouse : REACH.finger);
    const [left, top, right, bottom] = this.drag.box;
    const edge = SLOP * toPicture.a;
    const inside = x > left - edge && x < right + edge && y > top - edge && y < bottom + edge;
    const gap = (place) => Math.hypot(place[0] - x, place[1] - y);
    const near = this.drag.handles?.filter((place) => gap(place) < reach);
    const grip = near ? near.sort((a, b) => gap(a) - gap(b))[0] : inside && [x, y];
    return { x, y, inside, grip };
  }

  down(event) {
    if (!this.drag || !event.isPrimary || event.button !== 0) return;
    const { x, y, inside, grip } = this.locate(event);
    if (!inside && !grip) return;
    this.held = { event, at: grip || [x, y], offset: grip && [grip[0] - x, grip[1] - y] };
    if (!grip) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    this.follow("grab", ...grip);
  }

  move(event) {
    if (!this.drag || !event.isPrimary) return;
    const { x, y, grip } = this.locate(event);
    event.currentTarget.style.cursor = grip || this.held?.offset ? "grab" : "";
    if (!this.held) return;
    this.held.moved ||= apart(event, this.held.event) > SLOP;
    const { moved, offset } = this.held;
    if (moved && offset) this.follow("move", x + offset[0], y + offset[1]);
  }

  up(event) {
    if (!this.held || !event.isPrimary) return;
    // Browsers do not agree on whether two taps make a double click, so count them here.
    const [click, last] = [event.type === "pointerup" && !this.held.moved && event, this.click];
    const soon = click && last && click.timeStamp - last.timeStamp < DOUBLE_CLICK;
    const double = soon && apart(click, last) < REACH.mouse;
    if (double) this.link.post({ type: "double", x: this.held.at[0], y: this.held.at[1] });
    this.click = !double && click;
    this.held = null;
    this.ring.setAttribute("display", "none");
  }

  /** Move the ring at once; the rest of the picture follows when Python answers. */
  follow(type, x, y) {
    const [left, top, right, bottom] = this.drag.box;
    this.ring.setAttribute("cx", Math.min(Math.max(x, left), right));
    this.ring.setAttribute("cy", Math.min(Math.max(y, top), bottom));
    this.ring.removeAttribute("display");
    this.link.post({ type, x, y });
  }
}

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** Return the output just before this one, which holds the demo's still picture. */
function stillBefore(node) {
  const before = node?.previousElementSibling;
  return before?.querySelector(".linreg-note") ? before : node && stillBefore(node.parentElement);
}

/** Whether this key works a control. Others, such as Shift+Enter, stay the notebook's. */
function worksControl({ target, key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || (shiftKey && key === "Enter")) return false;
  return CONTROL_KEYS.test(key) || (key.length === 1 && target.matches(TYPED_IN));
}

/** Say at once that the kernel has gone, where the page tells us. Elsewhere silence does. */
function watchKernel(model, link) {
  let restarted = false;
  const lose = () => {
    restarted = true;
    link.giveUp(GONE);
  };
  model.on("comm_live_update", lose);
  const report = (_, now) => (now === "connected" && !restarted ? link.say("") : link.giveUp(GONE));
  const signal = model.widget_manager.kernel?.connectionStatusChanged;
  signal?.connect(report);
  return () => {
    model.off("comm_live_update", lose);
    signal?.disconnect(report);
  };
}

async function render({ model: screen, el }) {
  const model = await screen.widget_manager.get_model(screen.get("view_id"));
  const status = element("p", { className: "linreg-status", role: "alert" });
  const say = (text) => status.textContent === text || status.replaceChildren(text);
  const link = new Link(model, say);
  const [controls, picture] = [new Controls(link), new Picture(link)];
  const readout = element("p", { className: "linreg-readout", role: "status" });
  const details = element("div", { className: "linreg-details jp-RenderedHTMLCommon" });
  const demo = element("div", { className: "linreg-demo" });
  demo.append(controls.node, status, picture.node, readout, details);
  el.append(demo);

  const painters = {
    picture(state) {
      picture.setBackdrop(state);
      demo.style.setProperty("--linreg-natural-width", `${state.size[0] / UNITS}px`);
    },
    controls: (state) => controls.build(state),
    // A wide table scrolls, which the keyboard can do only if it has the focus.
    details: (innerHTML) => Object.assign(details, { innerHTML, tabIndex: innerHTML ? 0 : -1 }),
    frame(state) {
      picture.setFrame(state);
      if (readout.textContent !== state.readout) readout.textContent = state.readout;
    },
  };
  const painted = {};
  const paint = () => {
    link.acknowledge();
    for (const [name, painter] of Object.entries(painters)) {
      if (painted[name] !== model.get(name)) painter(model.get(name));
      painted[name] = model.get(name);
    }
    controls.show(painted.frame.values);
  };
  paint();
  model.on("change", paint);
  const stopWatching = watchKernel(model, link);

  // Notebook 7 looks at keys on their way down to us, so only the window sees them sooner.
  const claimKey = (event) =>
    demo.contains(event.target) &&
    event.target.toggleAttribute("data-lm-suppress-shortcuts", worksControl(event));
  window.addEventListener("keydown", claimKey, true);

  let still;
  let width;
  const resized = new ResizeObserver(() => {
    still ??= stillBefore(el);
    still?.style.setProperty("display", "none");
    if (demo.clientWidth && demo.clientWidth !== width) picture.fit(demo.clientWidth);
    width = demo.clientWidth;
  });
  resized.observe(controls.node);
  return () => {
    window.removeEventListener("keydown", claimKey, true);
    model.off("change", paint);
    stopWatching();
    resized.disconnect();
    clearTimeout(link.timer);
    still?.style.removeProperty("display");
  };
}

export default { render };
