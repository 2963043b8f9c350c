// The other things on a page that ask Python: problems, the formula box, and saving a design.
import { html } from "./controls.js";
import { practice } from "./practice.js";
import { recall, remember } from "./storage.js";

function problems(home, opening, ask, notebooks) {
  const linkTo = (file) => notebooks.includes(file) && encodeURIComponent(file.replace(/\.ipynb$/, ".html"));
  // Revision offers only the lessons that this site has, if it has any of them.
  const here = Object.entries(opening.lessons).filter(([, file]) => linkTo(file));
  const lessons = here.length ? Object.fromEntries(here) : opening.lessons;
  home.replaceChildren();
  practice(home, { ...opening, lessons }, (request) => ask("practise", request), linkTo);
}

function formulaBox(home, { text, name, other, options }, ask) {
  const verdict = Object.assign(document.createElement("div"), { className: "verdict", role: "status" });
  verdict.append(...[...home.children].slice(1)); // the first is the formula, which now goes in a field
  const form = html("form", { className: "formula-box" }, home);
  home.replaceChildren(form, verdict);

  function field(label, tag, properties) {
    const row = html("label", {}, form);
    html("span", { textContent: label }, row);
    return html(tag, { autocapitalize: "off", spellcheck: false, ...properties }, row);
  }
  const formula = field("Formula", "input", { value: text });
  const choice = field("Equals", "select");
  choice.append(...options.map(([label, value]) => new Option(label, value, false, value === name)));
  const second = field("Other", "input", { value: other });
  html("button", { className: "first", textContent: "Check" }, html("p", { className: "buttons" }, form));
  const values = () => [formula.value, choice.value, second.value];
  const showSecond = () => (second.parentNode.hidden = choice.selectedIndex > 0);
  showSecond();

  const key = `formula ${text}`; // each box of the course starts with a different text
  form.oninput = () => {
    verdict.replaceChildren(); // or the last verdict would stand under a new formula
    showSecond();
    remember(key, values());
  };
  if (recall(key)) {
    [formula.value, choice.value, second.value] = recall(key);
    form.oninput();
  }
  form.onsubmit = async (event) => {
    event.preventDefault();
    const asked = values();
    verdict.textContent = "Working…";
    const reply = await ask("diagnose", ...asked).catch((error) => error);
    if (asked.some((value, k) => value !== values()[k])) return;
    if (reply instanceof Error) verdict.textContent = `Not checked. ${reply.message}`;
    else verdict.innerHTML = reply.html;
  };
}

function saveButton(home, download) {
  const [button, status] = home.children;
  button.onclick = async () => {
    status.textContent = "Making the file…";
    try {
      status.innerHTML = (await download(Number(home.dataset.cell))).html || "Finish the parts above first.";
      const links = status.querySelectorAll("a[download]");
      if (links.length === 1) links[0].click();
    } catch (error) {
      status.textContent = `The file could not be made. ${error.message}`;
    }
  };
}

export function forms(data, ask, download) {
  for (const home of document.querySelectorAll("[data-form]")) {
    const opening = JSON.parse(home.dataset.opening);
    if (home.dataset.form === "practice") problems(home, opening, ask, data.notebooks);
    else formulaBox(home, opening, ask);
  }
  document.querySelectorAll(".download").forEach((home) => saveButton(home, download));
}
