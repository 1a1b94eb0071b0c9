// Sends the controls to Python, and swaps in what Python drew. Nothing is worked out here.
"use strict";

const LONGEST = 64000; // characters of an address that the server will read
const find = (selector) => document.querySelector(selector);
const form = find("form");
const slider = () => find(".stepper input");
const say = (text) => (find("#status").textContent = text);

let wanted = location.search; // the newest state, as the end of an address
let asking = false;
let playing = false;
let timer;

// Make `old` like `fresh`, changing as little as can be, so that the focus and the caret stay put.
function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const same = (name) => old.getAttribute(name) === fresh.getAttribute(name);
  const alike = old instanceof HTMLElement && old.nodeName === fresh.nodeName;
  if (!alike || !same("name") || !same("type")) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (!same(name)) old.setAttribute(name, value);
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, n) => (olds[n] ? morph(olds[n], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
}

// Only one request is out at a time, so a late answer can never replace a newer one.
async function ask() {
  if (asking) return;
  clearTimeout(timer);
  asking = true;
  const sent = wanted;
  const response = sent.length > LONGEST ? { status: 414 } : await fetch(location.pathname + sent).catch(() => ({}));
  const html = response.ok && (await response.text().catch(() => null));
  if (html) show(html, sent);
  else if ([400, 414, 431].includes(response.status)) fail("That is more than the lab can take. Shorten the text.");
  else {
    fail(`The lab has stopped. This page will go on when you start it again with: ${form.dataset.restart}`);
    timer = setTimeout(ask, 1000);
  }
  asking = false;
  if (sent !== wanted) ask();
}

function show(html, sent) {
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("form");
  const again = fresh.querySelector("[data-again]");
  const unfinished = fresh.querySelector(".unfinished");
  const values = [...fresh.querySelectorAll("[name], [data-stops]")].map((c) => [c.value, c.checked]);
  say(unfinished ? unfinished.textContent : "");
  if (unfinished) form.classList.add("stale"); // the old picture fades until the new one is done
  else morph(form, fresh);
  if (!unfinished && sent === wanted) {
    form.querySelectorAll("[name], [data-stops]").forEach((control, n) => {
      if (control.value !== values[n][0]) control.value = values[n][0];
      control.checked = values[n][1];
    });
  }
  form.ariaBusy = Boolean(again) || sent !== wanted;
  if (again) timer = setTimeout(ask, 250);
  else if (playing) timer = setTimeout(advance, find("[data-play]")?.dataset.play);
  play(playing && Boolean(slider()));
}

function fail(text) {
  say(text);
  play(false);
  form.classList.add("failed"); // which hides the results, since they are not for what is typed
  form.ariaBusy = false;
}

// Change some controls, and leave the others as they are. A null takes one out of the address.
function change(changes) {
  const pairs = Object.entries({ ...Object.fromEntries(new URLSearchParams(wanted)), ...changes });
  const query = new URLSearchParams(pairs.filter(([, value]) => value !== null));
  wanted = query.size ? `?${query}` : "";
  form.ariaBusy = true;
  ask();
}

// Keep the state in the address, and in the menu's links for when the reader comes back.
function remember() {
  if (form && wanted.length <= LONGEST) {
    if (wanted !== location.search) history.replaceState(null, "", location.pathname + wanted);
    sessionStorage[form.id] = sessionStorage.latest = location.href;
  }
  for (const link of document.querySelectorAll("[data-view]")) link.href = sessionStorage[link.dataset.view] ?? link.href;
}

function move(steps) {
  slider().valueAsNumber += steps;
  change({ [slider().name]: slider().value });
}

function play(on) {
  playing = on;
  if (slider()) find("[data-play]").textContent = on ? "Pause" : "Play";
}

function advance() {
  if (playing && slider().value !== slider().max) move(Number(find("[data-play]").dataset.stride));
  else play(false);
  remember();
}

function click(event) {
  remember();
  const target = event.target.closest("[data-set], [data-move], [data-play]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (event.detail > 1 && target.closest(".answers")) return; // the next message has not been read
  play("play" in target.dataset && !playing);
  if (target.dataset.move) move(Number(target.dataset.move));
  else if (playing) move(slider().value === slider().max ? -slider().value : 1);
  else if (target.dataset.set) {
    change(JSON.parse(target.dataset.set));
    if (wanted !== location.search) history.pushState(null, "", location.pathname + wanted);
    if (target.closest(".messages")) find("textarea").scrollIntoView({ block: "nearest" });
  }
}

function input({ target: { name, value, dataset } }) {
  const changes = dataset.stops ? { [dataset.box]: dataset.stops.split(" ")[value] } : { [name]: value };
  if (form.id === "list" && name !== "step") changes.step = 0; // another list has other steps
  if (name === "strategy") {
    // Each strategy asks its own questions, so its answers are put aside under its name.
    const now = new URLSearchParams(wanted);
    const before = now.get(name) ?? find("[name=strategy][checked]").value;
    Object.assign(changes, { [before]: now.get("answers"), answers: now.get(value), [value]: null });
  }
  change(changes);
}

function key(event) {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken = event.altKey || event.metaKey || event.target.matches("input, select, [tabindex]");
  if (!steps || taken || !slider()) return;
  play(false);
  move(steps);
}

const theme = (name) => (document.documentElement.style.colorScheme = sessionStorage.theme = name);
theme(sessionStorage.theme ?? "");
find("#theme").addEventListener("click", () => {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  theme(sessionStorage.theme ? "" : dark ? "light" : "dark");
});

remember();
if (form) {
  setInterval(remember, 200); // and no oftener, since browsers limit how often an address may change
  form.addEventListener("input", input);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("click", click);
  addEventListener("keydown", key);
  addEventListener("focus", ask); // a learner comes back from saving their file
  addEventListener("popstate", () => {
    play(false);
    wanted = location.search;
    change({});
  });
  if (find("[data-again]")) change({});
}
