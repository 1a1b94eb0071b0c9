// Sends the controls to Python, and swaps in what Python drew. Nothing is worked out here.
"use strict";

const find = (selector) => document.querySelector(selector);
const form = find("form");
const slider = () => find(".stepper input");
const say = (text) => (find("#status").textContent = text);

let wanted = location.search; // the newest state, as the end of an address
let followedLink = false; // then the controls take their values from the answer
let asking = false;
let playing = false;
let timer, addressTimer;

// Make `old` like `fresh`, changing as little as can be, so that the focus and the caret stay put.
function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const same = (name) => old.getAttribute(name) === fresh.getAttribute(name);
  const alike = old instanceof HTMLElement && old.nodeName === fresh.nodeName;
  if (!alike || !same("name") || !same("type")) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!same(name)) old.setAttribute(name, value);
  }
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
  try {
    const response = await fetch(location.pathname + sent);
    if (response.ok) show(await response.text(), sent);
    else fail("That is more than the lab can take. Shorten the text.");
  } catch {
    fail("The lab has stopped. To go on, start it again with: python -m teaching.lab");
  }
  asking = false;
  if (sent !== wanted) ask();
}

function show(html, sent) {
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("form");
  const again = fresh.querySelector("[data-again]");
  const unfinished = fresh.querySelector(".unfinished"); // the old picture stays until it is done
  say(unfinished ? unfinished.textContent : "");
  if (!unfinished) {
    morph(form, fresh);
    if (followedLink && sent === wanted) {
      form.reset();
      followedLink = false;
    }
  }
  form.ariaBusy = Boolean(again) || sent !== wanted;
  if (again) timer = setTimeout(ask, 150);
  else if (playing) timer = setTimeout(advance, find("[data-play]")?.dataset.play);
  play(playing && Boolean(slider()));
}

function fail(text) {
  say(text);
  play(false);
}

function go(query) {
  wanted = query;
  form.ariaBusy = true;
  clearTimeout(addressTimer); // browsers limit how often the address may change
  addressTimer = setTimeout(() => history.replaceState(null, "", query), 150);
  ask();
}

function send() {
  const invalid = form.querySelector(":invalid:not(fieldset)");
  if (invalid) return fail(`${invalid.labels[0].textContent}: ${invalid.validationMessage}`);
  followedLink = false;
  go("?" + new URLSearchParams(new FormData(form)));
}

function move(steps) {
  slider().valueAsNumber += steps;
  send();
}

function play(on) {
  playing = on;
  const button = find("[data-play]");
  if (button) button.textContent = on ? "Pause" : "Play";
}

function advance() {
  if (playing && slider().value !== slider().max) move(Number(find("[data-play]").dataset.stride));
  else play(false);
}

function click(event) {
  const target = event.target.closest("a[href^='?'], [data-move], [data-play]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  play("play" in target.dataset && !playing);
  if (target.dataset.move) move(Number(target.dataset.move));
  else if (playing) move(slider().value === slider().max ? -slider().value : 1);
  else if (target.search) {
    followedLink = true;
    go(target.search);
    if (target.closest(".messages")) find("textarea").scrollIntoView({ block: "nearest" });
  }
}

function input(event) {
  // Another list has other steps, and another strategy asks other questions.
  if (form.id === "list" && event.target.name !== "step") form.elements.step.value = 0;
  if (form.id === "oracle") form.elements.answers.value = "";
  send();
}

function key(event) {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken = event.altKey || event.metaKey || event.target.matches("input, select, [tabindex]");
  if (!steps || taken || !slider()) return;
  play(false);
  move(steps);
}

function theme(name) {
  document.documentElement.style.colorScheme = sessionStorage.theme = name;
}

theme(sessionStorage.theme ?? "");
find("#theme").addEventListener("click", () => {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  theme(sessionStorage.theme ? "" : dark ? "light" : "dark");
});

if (form) {
  form.addEventListener("input", input);
  form.addEventListener("click", click);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("keydown", key);
  addEventListener("focus", ask); // a learner comes back from saving their file
  if (find("[data-again]")) {
    form.ariaBusy = followedLink = true;
    ask();
  }
}
