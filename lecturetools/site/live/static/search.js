// The search box. Pagefind's script and index are downloaded when the reader first types.
import { html } from "./controls.js";
import { SITE } from "./storage.js";

const MAX_PAGES = 8;
const SECTIONS_OF_A_PAGE = 2;
const input = document.querySelector("[role=search] input");
const found = document.getElementById("found");
let engine;

async function loadEngine() {
  const pagefind = await import(new URL("live/search/pagefind.js", SITE));
  await pagefind.options({ baseUrl: SITE.pathname, excerptLength: 20 });
  return pagefind;
}

// A keyboard gives "C2" and "b spline", where the course has "C²" and "B-spline".
const asPrinted = (words) => words.replace(/\b([cg])([012])\b/gi, (_, letter, order) => letter + "⁰¹²"[order]).replace(/\bb spline/gi, "b-spline");

// Pagefind shortens an unknown word until it finds something, even if only one letter is left.
function isAbout(words, { excerpt }) {
  const plain = (text) => text.toLowerCase().normalize("NFKD").replace(/[^\p{L}\p{N} ]/gu, "");
  const marked = plain([...excerpt.matchAll(/<mark>(.*?)<\/mark>/g)].map((match) => match[1]).join(" "));
  return plain(words).split(" ").some((word) => word && marked.includes(word.slice(0, 3)));
}

async function search() {
  const words = input.value.trim();
  if (!words) return (found.hidden = true);
  let pages;
  try {
    const { results } = await (await (engine ??= loadEngine())).search(asPrinted(words));
    pages = await Promise.all(results.slice(0, MAX_PAGES).map((result) => result.data()));
  } catch {
    engine = undefined;
  }
  if (input.value.trim() !== words) return;
  found.hidden = false;
  found.replaceChildren();
  for (const { meta, sub_results: sections } of pages ?? []) {
    const weight = ({ weighted_locations: places }) => places.reduce((sum, { balanced_score }) => sum + balanced_score, 0);
    // If the words are in a page's title, the reader should start at its top.
    const isTop = ({ title }) => title === meta.title && title.toLowerCase().includes(words.toLowerCase());
    sections.sort((a, b) => isTop(b) - isTop(a) || weight(b) - weight(a));
    for (const { title, url, excerpt } of sections.filter((x) => isAbout(asPrinted(words), x)).slice(0, SECTIONS_OF_A_PAGE)) {
      html("a", { href: url, textContent: title === meta.title ? title : `${meta.title} › ${title}` }, found);
      html("p", { innerHTML: excerpt }, found); // in which Pagefind has escaped the text
    }
  }
  if (!pages) found.textContent = "The search index could not be downloaded.";
  else if (!found.firstChild) found.textContent = `Nothing was found for “${words}”. Check the spelling, or type only the start of the word.`;
}

export function startSearch() {
  input.oninput = input.onfocus = search;
  input.form.onsubmit = (event) => {
    event.preventDefault();
    search().then(() => found.querySelector("a")?.focus());
  };
  addEventListener("keydown", ({ key }) => key === "Escape" && (found.hidden = true));
  addEventListener("click", ({ target }) => {
    if (target !== input && (!found.contains(target) || target.closest("a"))) found.hidden = true;
  });
  search(); // the reader may have typed before this script arrived
}
