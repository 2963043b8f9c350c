// Paints the shapes that Python sends, and reports gestures in the figure's own pixels.
// It knows nothing about curves, so any scene function can drive it.

const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// A plain pointermove waits for the next frame, which is time that Python could be using.
const ON_MOVE = "onpointerrawupdate" in window ? "onpointerrawupdate" : "onpointermove";
const PATIENCE = 2000; // milliseconds without an answer before the figure says so

function svg(tag, attributes = {}, parent = null) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  parent?.append(node);
  return node;
}

function html(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function paint(shape) {
  const colour = `var(--${shape.colour})`;
  if (shape.kind === "image") {
    const [[x, y], [right, bottom]] = shape.box;
    const [width, height] = [right - x, bottom - y];
    const href = `data:image/png;base64,${shape.png}`;
    return svg("image", { href, x, y, width, height, preserveAspectRatio: "none" });
  }
  if (shape.kind === "text") {
    const [x, y] = shape.at;
    const node = svg("text", { x, y, "font-size": shape.size, "text-anchor": shape.anchor });
    node.style.fill = colour;
    node.textContent = shape.text;
    return node;
  }
  const dots = shape.kind === "dots"; // a dot is a round-capped line of no length
  const d = dots
    ? shape.centres.map((centre) => `M${centre}h0`)
    : shape.lines.map((line) => `M${line.join("L")}${shape.fill ? "Z" : ""}`);
  const node = svg("path", { d: d.join("") });
  Object.assign(node.style, {
    stroke: colour,
    strokeOpacity: shape.opacity,
    strokeWidth: dots ? 2 * shape.radius : shape.width,
    strokeDasharray: dots ? "" : shape.dashes.join(" "),
    strokeLinecap: dots || !shape.dashes.length ? "round" : "butt",
    fill: !dots && shape.fill ? colour : "none",
    fillOpacity: shape.fill,
  });
  return node;
}

function clipped(shape) {
  const node = paint(shape);
  if (shape.clip) {
    const [[left, top], [right, bottom]] = shape.clip;
    const corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    node.style.clipPath = `polygon(${corners.map(([x, y]) => `${x}px ${y}px`)}) view-box`;
  }
  return node;
}

// One message is in flight at a time. Gestures that arrive meanwhile are merged, so a slow
// scene skips positions instead of falling behind the pointer.
function courier(model, onWaiting) {
  const sender = Math.random();
  const queue = [];
  let timer = null;

  function flush() {
    if (timer !== null || !queue.length) return;
    timer = setTimeout(() => onWaiting(true), PATIENCE);
    model.send({ ...queue.shift(), sender });
  }
  model.on("msg:custom", (reply) => {
    if (reply.sender !== sender) return;
    clearTimeout(timer);
    timer = null;
    onWaiting(false);
    flush();
  });
  return (gesture) => {
    const last = queue.at(-1);
    const merges = last?.type === gesture.type && last.index === gesture.index;
    if (merges && gesture.type === "move") last.to = gesture.to;
    else if (merges && gesture.by) last.by = last.by.map((value, k) => value + gesture.by[k]);
    else queue.push(gesture);
    flush();
  };
}

function render({ model, el }) {
  const board = html("div", "lecturelib-board", el);
  const sheet = svg("svg", { role: "group", "aria-label": "Interactive figure" }, board);
  const scene = svg("g", {}, sheet);
  const backdrop = svg("rect", { class: "lecturelib-backdrop" }, scene);
  const picture = svg("g", { class: "lecturelib-picture" }, scene);
  const margins = svg("g", { class: "lecturelib-margins" }, sheet);
  const handles = svg("g", {}, scene);
  const captions = html("div", "lecturelib-captions", board);
  const notice = html("pre", "lecturelib-notice", board);
  const waiting = html("div", "lecturelib-waiting", board);
  notice.setAttribute("role", "status");

  const send = courier(model, (late) => {
    waiting.textContent = late ? "Waiting for Python. After a restart, run this cell again." : "";
  });
  let now = JSON.parse(model.get("drawing"));
  const position = (event) => {
    const point = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = point.matrixTransform(sheet.getScreenCTM().inverse());
    return [x, y];
  };

  // Calls move(where, from) for each step of a drag that starts on the node.
  function draggable(node, start) {
    node.addEventListener("pointerdown", (event) => {
      const move = event.button === 0 && start(position(event));
      if (!move) return;
      event.preventDefault();
      node.focus({ preventScroll: true });
      node.setPointerCapture(event.pointerId);
      node[ON_MOVE] = (next) => next.pointerId === event.pointerId && move(position(next));
      node.onlostpointercapture = () => (node[ON_MOVE] = null);
    });
    // Browsers ignore touch-action on the parts of an SVG, and would scroll the page instead.
    node.addEventListener("touchstart", (event) => node[ON_MOVE] && event.preventDefault());
  }

  function onKeys(node, actions) {
    node.setAttribute("tabindex", 0);
    node.setAttribute("data-lm-suppress-shortcuts", "true"); // or JupyterLab takes the keys
    node.addEventListener("keydown", (event) => {
      const gesture = actions(event.key, ARROWS[event.key]?.map((x) => x * (event.shiftKey ? 20 : 4)));
      if (!gesture) return;
      event.preventDefault();
      event.stopPropagation();
      send(gesture);
    });
  }

  function addHandle(index) {
    const node = svg("circle", { class: "lecturelib-handle", r: 7, role: "button" }, handles);
    svg("title", {}, node);
    draggable(node, ([x, y]) => {
      const [left, top] = now.handles[index].at; // so that the point does not jump
      if (now.orbits) send({ type: "select", index });
      return (to) => send({ type: "move", index, to: [to[0] - x + left, to[1] - y + top] });
    });
    onKeys(node, (key, by) => {
      if (by) return { type: "nudge", index, by };
      return ["Delete", "Backspace"].includes(key) && { type: "remove", index };
    });
    node.addEventListener("dblclick", () => send({ type: "remove", index }));
  }

  backdrop.addEventListener("dblclick", (event) => send({ type: "add", to: position(event) }));
  if (now.orbits) {
    scene.classList.add("lecturelib-orbits");
    backdrop.setAttribute("aria-label", "3D view: arrow keys turn it, plus and minus zoom");
    draggable(backdrop, (from) => (to) => {
      send({ type: "orbit", by: [to[0] - from[0], to[1] - from[1], 0] });
      from = to;
    });
    onKeys(backdrop, (key, by) => {
      const zoom = { "+": 100, "=": 100, "-": -100 }[key];
      return (by || zoom) && { type: "orbit", by: by ? [3 * by[0], 3 * by[1], 0] : [0, 0, zoom] };
    });
    // Until the view has been clicked, the wheel scrolls the page as the reader expects.
    scene.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !scene.contains(document.activeElement)) return;
      event.preventDefault();
      send({ type: "orbit", by: [0, 0, -event.deltaY] });
    }, { passive: false });
    scene.addEventListener("pointerleave", () => backdrop.blur());
  }

  function update() {
    now = JSON.parse(model.get("drawing"));
    sheet.setAttribute("viewBox", `0 0 ${now.size.join(" ")}`);
    backdrop.setAttribute("width", now.box[0]);
    backdrop.setAttribute("height", now.box[1]);
    // A 3D view or an image has a white background in any theme.
    const pictured = now.picture[0]?.kind === "image";
    scene.classList.toggle("lecturelib-daylight", now.orbits || pictured);
    handles.classList.toggle("lecturelib-hollow", pictured);
    picture.replaceChildren(...now.picture.map(clipped));
    margins.replaceChildren(...now.margins.map(clipped));

    // Handles are kept from frame to frame, since one of them holds the pointer or the focus.
    while (handles.children.length > now.handles.length) handles.lastChild.remove();
    while (handles.children.length < now.handles.length) addHandle(handles.children.length);
    now.handles.forEach(({ at: [x, y], name, value }, index) => {
      const node = handles.children[index];
      node.setAttribute("cx", x);
      node.setAttribute("cy", y);
      node.style.display = x < 0 || y < 0 || x > now.box[0] || y > now.box[1] ? "none" : "";
      node.classList.toggle("lecturelib-selected", index === now.selected);
      node.firstChild.textContent = `${name} (${value}): drag, or use the arrow keys`;
    });

    captions.replaceChildren();
    for (const rows of now.captions) {
      const table = html("table", "", captions);
      rows.forEach((row, k) => {
        const line = html("tr", "", table);
        for (const cell of row) html(k || rows.length < 2 ? "td" : "th", "", line).textContent = cell;
      });
    }
    notice.textContent = now.notice;
    notice.classList.toggle("lecturelib-error", now.failed);
  }

  model.on("change:drawing", update);
  update();
}

export default { render };
