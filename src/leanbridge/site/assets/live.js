// Loaded only by `leanbridge serve`: reloads after each save, and submits a reader's inputs for checking.
"use strict";

const REVISION_URL = new URL("../revision", document.currentScript.src);
const POLL_MILLISECONDS = 400;
const DEBOUNCE_MILLISECONDS = 250;

async function reloadOnChange() {
  const connection = document.getElementById("connection");
  try {
    const response = await fetch(REVISION_URL);
    if (response.ok && (await response.text()) !== document.documentElement.dataset.revision) return location.reload();
    connection.textContent = response.ok ? "live" : "server restarted: open its new URL";
  } catch {
    connection.textContent = "server stopped";
  }
  connection.classList.toggle("disconnected", connection.textContent !== "live");
  setTimeout(reloadOnChange, POLL_MILLISECONDS);
}

// A field named `elements` or `reset` shadows that property of the form, so the form's properties are not used.
function setUpInputs(fields) {
  const status = document.getElementById("check-status");
  const main = document.querySelector("main");
  const getEditedFields = () => fields.filter((field) => field.value !== field.defaultValue);
  const serializeInputs = () => JSON.stringify(Object.fromEntries(getEditedFields().map((field) => [field.name, field.value])));
  let timer;
  let abortController;

  const setStatus = (text, failed = false) => {
    status.textContent = text;
    status.classList.toggle("error", failed);
  };
  const replaceLiveElements = (html) => {
    const top = status.getBoundingClientRect().top;
    for (const newElement of new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-live]")) {
      const oldElement = document.getElementById(newElement.id);
      const openStates = [...(oldElement?.querySelectorAll("details") ?? [])].map((details) => details.open);
      newElement.querySelectorAll("details").forEach((details, index) => (details.open = openStates[index]));
      oldElement?.replaceWith(newElement);
    }
    scrollBy(0, status.getBoundingClientRect().top - top);
    main.classList.remove("outdated");
  };
  // Aborting the request makes the server cancel a long check of outdated values.
  const checkInputs = async () => {
    clearTimeout(timer);
    abortController?.abort();
    const { signal } = (abortController = new AbortController());
    const body = serializeInputs();
    history.replaceState(body, "");
    setStatus("Checking…");
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(location.pathname, { method: "POST", headers, body, signal });
      const text = await response.text();
      if (response.ok) replaceLiveElements(text);
      setStatus(response.ok ? "Checked by Lean." : text, !response.ok);
    } catch {
      if (!signal.aborted) setStatus("The server is not responding.", true);
    }
  };
  const scheduleCheck = () => {
    abortController?.abort();
    main.classList.add("outdated");
    clearTimeout(timer);
    timer = setTimeout(checkInputs, DEBOUNCE_MILLISECONDS);
  };

  const flow = document.getElementById("flow");
  flow.addEventListener("input", scheduleCheck);
  flow.addEventListener("reset", scheduleCheck);
  flow.addEventListener("submit", checkInputs);
  const savedInputs = new Map(Object.entries(JSON.parse(history.state ?? "{}")));
  for (const field of fields) field.value = savedInputs.get(field.name) ?? field.defaultValue;
  main.classList.toggle("outdated", getEditedFields().length > 0);
  checkInputs();
}

reloadOnChange();
if (document.getElementById("check-status")) setUpInputs([...document.querySelectorAll("#inputs input")]);
