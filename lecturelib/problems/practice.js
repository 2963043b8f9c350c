// The practice form. `ask` sends a request to practising.py, and promises its reply.

const RECORD = "lecturelib-problems"; // in localStorage: whether each kind was last right or wrong
const OPEN = "lecturelib-open-problem"; // with the form's kinds: its problem, and what was typed
const LESSONS = "lecturelib-revision"; // the lessons that the student has chosen

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addSvg(parent, tag, attributes) {
  const node = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// A browser may refuse storage. Practice then goes on, and is remembered until the page closes.
const memory = {};
function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? otherwise;
  } catch {
    return memory[key] ?? otherwise;
  }
}
function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    memory[key] = value;
  }
}

export const record = () => recall(RECORD, {});

// A kind that was wrong comes back as every second problem, until it is right at the first try.
// Otherwise the kinds take turns, and those that are not yet right go first.
function nextKind(names, history) {
  const outcomes = record();
  const wrong = names.filter((name) => outcomes[name] === "wrong");
  const choices = wrong.length && !wrong.includes(history.at(-1)) ? wrong : names;
  const oldest = Math.min(...choices.map((name) => history.lastIndexOf(name)));
  const due = choices.filter((name) => history.lastIndexOf(name) === oldest);
  const undone = due.filter((name) => outcomes[name] !== "right");
  const best = undone.length ? undone : due;
  return best[Math.floor(Math.random() * best.length)];
}

// A ring on the grid, which fills in its box. It moves by pointer or by the arrow keys.
function handle(svg, { size, cell, margin }, input, name, index) {
  const ring = addSvg(svg, "g", { class: "lecturelib-ring", tabindex: 0, role: "button" });
  ring.setAttribute("aria-label", `Place ${name} with the arrow keys`);
  addSvg(ring, "circle", { r: 22, fill: "transparent", stroke: "none" });
  addSvg(ring, "circle", { r: 9 });
  addSvg(ring, "text", { x: 12, y: -10 }).textContent = name.replace(/[_^]/g, "");
  let at;
  function place(point, isAnswer) {
    at = point.map((x, k) => Math.min(Math.max(Math.round(x), 0), size[k]));
    ring.setAttribute("transform", `translate(${margin + at[0] * cell} ${margin + (size[1] - at[1]) * cell})`);
    if (!isAnswer) return;
    input.value = `(${at.join(", ")})`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  place([2 * index, 0], false);
  ring.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  ring.onpointerdown = (event) => ring.setPointerCapture(event.pointerId);
  ring.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!ring.hasPointerCapture(pointerId)) return;
    const box = svg.getBoundingClientRect();
    const scale = svg.viewBox.baseVal.width / box.width;
    const [x, y] = [clientX - box.left, clientY - box.top].map((pixels) => (pixels * scale - margin) / cell);
    place([x, size[1] - y], true);
  };
  ring.onkeydown = (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (!step) return;
    event.preventDefault();
    place([at[0] + step[0], at[1] + step[1]], true);
  };
  input.addEventListener("input", () => {
    const typed = input.value.match(/^\(?(\d+), *(\d+)\)?$/);
    if (typed) place(typed.slice(1).map(Number), false);
  });
}

function picture(parent, { address, alt, size, cell, margin }) {
  const [width, height] = size.map((count) => count * cell + 2 * margin);
  const svg = addSvg(parent, "svg", { viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": alt });
  addSvg(svg, "image", { href: address, width, height });
  return svg;
}

// Returns the part's verdict line, and functions that get and set what the student has entered.
function box(form, part) {
  const row = add(form, part.options ? "fieldset" : "label", { className: "lecturelib-part" });
  const verdict = add(form, "div", { className: "lecturelib-verdict", role: "status" });
  const clear = () => verdict.replaceChildren();
  if (part.options) {
    row.ariaLabel = part.name;
    for (const [value, html] of Object.entries(part.options)) {
      const option = add(row, "label");
      add(option, "input", { type: "radio", name: part.name, value, onchange: clear });
      add(option, "span", { textContent: `(${value})` });
      add(option, "span", { innerHTML: html });
    }
    const fill = (text) => row.querySelectorAll("input").forEach((radio) => (radio.checked = radio.value === text));
    return { verdict, fill, text: () => row.querySelector(":checked")?.value ?? "" };
  }
  add(row, "span", { innerHTML: part.label });
  const options = { type: "text", placeholder: part.form, autocomplete: "off", autocapitalize: "off", spellcheck: false };
  const input = add(row, "input", { ...options, ariaLabel: part.name, oninput: clear });
  function fill(text) {
    input.value = text;
    input.dispatchEvent(new Event("input")); // which moves its ring
  }
  return { verdict, input, fill, text: () => input.value };
}

function lessonChoices(parent, lessons) {
  const chosen = recall(LESSONS, Object.keys(lessons).sort().slice(0, 2));
  const group = add(parent, "fieldset", { className: "lecturelib-lessons" });
  add(group, "legend", { textContent: "Lessons to revise" });
  for (const [value, file] of Object.entries(lessons).sort()) {
    const label = add(group, "label", { title: file });
    add(label, "input", { type: "checkbox", value, checked: chosen.includes(value) });
    label.append(value.replace(/^0/, ""));
  }
  const ticked = () => [...group.querySelectorAll(":checked")].map(({ value }) => value);
  group.onchange = () => remember(LESSONS, ticked());
  return ticked;
}

export function practice(parent, { names, lessons, problem: first }, ask, linkTo = (file) => file) {
  const root = add(parent, "div", { className: "lecturelib-practice" });
  // JupyterLab would take plain keys as its own commands. It must still get Ctrl+S.
  function guardKeys({ ctrlKey, metaKey, shiftKey, key }) {
    const isJupyters = ctrlKey || metaKey ? key === "s" : shiftKey && key === "Enter";
    root.toggleAttribute("data-lm-suppress-shortcuts", !isJupyters);
  }
  root.addEventListener("keydown", guardKeys);
  const ticked = Object.keys(lessons).length > 1 ? lessonChoices(root, lessons) : () => Object.keys(lessons);
  const form = add(root, "form");
  const notice = add(root, "p", { role: "status" });
  const tally = add(root, "p", { className: "lecturelib-tally" });
  const history = [];
  const openKey = `${OPEN} ${Object.keys(lessons).length > 1 ? "revision" : names}`;
  const offered = () => names.filter((name) => ticked().includes(name.split(".")[0]));

  function showTally() {
    tally.hidden = !offered().length;
    const right = offered().filter((name) => record()[name] === "right").length;
    tally.textContent = `Kinds of problem that you got right at the first try: ${right} of ${offered().length}. The others come back with new numbers.`;
  }
  root.addEventListener("change", showTally);

  async function attempt(request, then) {
    notice.textContent = "Working…";
    try {
      then(await ask(request));
      notice.textContent = "";
    } catch (error) {
      notice.textContent = `Python could not answer: ${error.message}`;
      if (!history.length) show(first);
    }
  }

  function another(takesFocus) {
    if (!offered().length) return (notice.textContent = "Choose at least one lesson.");
    attempt({ name: nextKind(offered(), history) }, (problem) => (show(problem), takesFocus && form.firstChild.focus()));
  }

  function show({ name, seed, title, task, hint, solution, parts, precision, picture: grid }, earlier = {}) {
    history.push(name);
    form.replaceChildren();
    Object.assign(form.dataset, { name, seed });
    add(form, "strong", { textContent: title, tabIndex: -1 });
    add(form, "div", { innerHTML: task });
    const svg = grid && picture(form, grid);
    const boxes = parts.map((part) => box(form, part));
    parts.forEach((part, k) => part.onGrid && handle(svg, grid, boxes[k].input, part.name, k));
    const help = parts.some((part) => part.onGrid) ? "Drag each ring to its place, or type its coordinates." : precision;
    if (boxes.some(({ input }) => input)) add(form, "small", { textContent: help });

    let isNoted = earlier.isNoted ?? false; // only the first outcome counts
    const typed = () => Object.fromEntries(parts.map((part, k) => [part.name, boxes[k].text()]));
    parts.forEach((part, k) => boxes[k].fill(earlier.texts?.[part.name] ?? ""));
    form.oninput = () => remember(openKey, { name, seed, texts: typed(), isNoted });
    if (history.length > 1) form.oninput();
    showTally();
    function note(outcome) {
      if (!isNoted) remember(RECORD, { ...record(), [name]: outcome });
      isNoted = true;
      form.oninput();
      showTally();
      root.dispatchEvent(new Event("practised", { bubbles: true }));
    }
    const buttons = add(form, "div", { className: "lecturelib-buttons" });
    add(buttons, "button", { textContent: "Check" });
    for (const [textContent, innerHTML] of [["Hint", hint], ["Solution", solution]]) {
      const text = add(form, "div", { innerHTML, hidden: true, className: "lecturelib-help" });
      for (const link of text.querySelectorAll("a")) {
        const address = linkTo(link.getAttribute("href"));
        if (address) link.href = address;
        else link.replaceWith(...link.childNodes); // that lesson is not in this course
      }
      const button = add(buttons, "button", { type: "button", textContent, ariaExpanded: false });
      button.onclick = () => {
        button.ariaExpanded = !(text.hidden = !text.hidden);
        if (textContent === "Solution") note("wrong");
      };
    }
    add(buttons, "button", { type: "button", textContent: "Another problem", onclick: another });

    // JupyterLab would cancel the Enter key before the browser submits the form.
    form.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || !event.target.matches("input")) return;
      event.preventDefault();
      form.requestSubmit();
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      const texts = typed();
      attempt({ name, seed, texts }, (results) => {
        parts.forEach((part, k) => {
          if (boxes[k].text() === texts[part.name]) boxes[k].verdict.innerHTML = results[part.name].html;
        });
        const statuses = Object.values(results).map(({ status }) => status);
        if (statuses.includes("wrong")) note("wrong");
        else if (statuses.every((status) => status === "right")) note("right");
      });
    };
  }

  const left = recall(openKey, first);
  if (left.name === first.name && left.seed === first.seed) show(first, left);
  else if (offered().includes(left.name)) attempt({ name: left.name, seed: left.seed }, (problem) => show(problem, left));
  else show(first);
  if (!offered().includes(left.name)) another(false);
}
