// Keyboard shortcuts, which macros/keys.html lists. Most press the link or button that has the key as `data-key`.

const current = () => document.activeElement.closest("[data-story]") ?? document.querySelector(".whole");
const turn = (step) => document.dispatchEvent(new CustomEvent("turn", { detail: step }));
const press = (selector) => current()?.querySelector(selector)?.click();
let prefix = "";

function move(step) {
  if (document.querySelector(".pager")) return turn(step);
  const stories = [...document.querySelectorAll("[data-story]:not([hidden])")];
  const story = current()
    ? stories[stories.indexOf(current()) + step]
    : stories.find((one) => one.getBoundingClientRect().top >= 0);
  const target = story ?? (step > 0 ? document.querySelector("[rel=next]") : null);
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest" });
}

const ACTIONS = {
  j: () => move(1),
  k: () => move(-1),
  n: () => turn(1),
  p: () => turn(-1),
  o: () => press(".opener button"),
  s: () => press("[data-focus=save]"),
  f: () => ACTIONS.s(), // as in Miniflux
  m: () => press("[data-focus=tick]"),
  "+": () => press("[data-focus=like]"),
  "-": () => press("[data-focus=dislike]"),
  w: () => press(".why summary"),
  R: () => document.querySelector(".refresh button")?.click(),
  "/": () => {
    document.getElementById("query")?.focus();
    document.getElementById("query")?.select();
  },
};

// These have their usual meanings wherever else the focus is.
const ON_A_STORY = { ArrowRight: ACTIONS.n, ArrowLeft: ACTIONS.p, Enter: ACTIONS.o };

// The story that has the focus comes first, then the page's content, then its frame.
function actionOf(key, target) {
  if (Object.hasOwn(ACTIONS, key)) return ACTIONS[key];
  if (Object.hasOwn(ON_A_STORY, key) && target.matches("[data-story], body:has(.pager)")) return ON_A_STORY[key];
  const own = `[data-key="${CSS.escape(key)}"]`;
  const others = [`main ${own}`, own].map((selector) => document.querySelector(`${selector}:not(.card *)`));
  const element = [current()?.querySelector(own), ...others].find(Boolean);
  return element && (() => element.click());
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    document.activeElement.closest(".popover[open]")?.querySelector("summary").focus();
    for (const popover of document.querySelectorAll(".popover[open]")) popover.open = false;
    if (event.target.id === "query") event.target.blur();
  }
  const typing = event.target.matches(":read-write, select, input:not([type=checkbox], [type=range])");
  if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actionOf(prefix + event.key, event.target);
  prefix = !prefix && event.key === "g" ? "g " : "";
  if (!action) return;
  event.preventDefault();
  action();
});
