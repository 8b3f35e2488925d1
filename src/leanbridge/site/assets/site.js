// Search, filters and enlarged graphs. Every page can be read without them.
"use strict";

function setUpFilters(form) {
  const normalizeText = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const rows = [...document.querySelectorAll("#rows > li")].map((element) => ({
    element,
    words: normalizeText(`${element.querySelector("a").textContent} ${element.dataset.search}`),
  }));
  const applyFilters = () => {
    const { search, ...filters } = Object.fromEntries(new FormData(form));
    const terms = normalizeText(search).split(/\s+/);
    let visibleCount = 0;
    for (const { element, words } of rows) {
      const matchesFilter = ([name, value]) => !value || element.dataset[name].split(" ").includes(value);
      element.hidden = !(terms.every((term) => words.includes(term)) && Object.entries(filters).every(matchesFilter));
      visibleCount += !element.hidden;
    }
    document.getElementById("matches").textContent = visibleCount < rows.length ? `${visibleCount} of ${rows.length} match` : "";
  };
  form.hidden = false;
  form.addEventListener("input", applyFilters);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", applyFilters); // the browser restores the fields on back navigation
}

function setUpGraph(figure) {
  const canvas = figure.querySelector(".canvas");
  const scrollToCurrentNode = (scroller) => {
    if (scroller.querySelector(".current")) scroller.scrollLeft = scroller.scrollWidth;
  };
  const openDialog = () => {
    const dialog = document.createElement("dialog");
    const close = Object.assign(document.createElement("button"), { textContent: "Close" });
    const copy = canvas.cloneNode(true);
    dialog.className = "graph";
    dialog.setAttribute("aria-label", "Enlarged graph");
    dialog.append(close, copy);
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
    scrollToCurrentNode(copy);
  };
  const button = figure.querySelector(".enlarge");
  button.hidden = false;
  button.addEventListener("click", openDialog);
  canvas.addEventListener("click", (event) => event.target.closest("a") || openDialog());
  scrollToCurrentNode(canvas);
}

document.querySelectorAll("#filters").forEach(setUpFilters);
document.querySelectorAll("figure.graph").forEach(setUpGraph);
document.querySelector("#inputs")?.addEventListener("submit", (event) => event.preventDefault());
