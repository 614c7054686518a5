// Articles: embeds that load on a click, pictures that come late, and episodes that resume.

const RETRY_MS = [1000, 2000, 4000, 8000, 16000];
const SAVE_MS = 15000;
const ENDING_SECONDS = 10; // An episode that is left this near its end starts again.
const tries = new WeakMap();
const savedAt = new WeakMap();

function loadEmbed(event) {
  const link = event.target.closest(".prose [data-frame]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const address = new URL(link.dataset.frame);
  address.searchParams.set("autoplay", "1");
  const frame = Object.assign(document.createElement("iframe"), {
    sandbox: "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox",
    allow: "autoplay; encrypted-media; fullscreen; picture-in-picture",
    referrerPolicy: "strict-origin", // YouTube refuses to play without one.
    title: link.textContent.slice(2),
    src: address,
  });
  link.replaceWith(frame);
  frame.focus();
}

// The proxy answers 503 while a slow publisher's picture is on its way. An <img> does not tell its status.
async function retry(img) {
  const tried = tries.get(img) ?? 0;
  tries.set(img, tried + 1);
  const response = await fetch(img.currentSrc || img.src, { method: "HEAD" }).catch(() => null);
  if (tried < RETRY_MS.length && (response?.ok || response?.status === 503)) {
    setTimeout(() => img.setAttribute("src", img.getAttribute("src")), response.ok ? 0 : RETRY_MS[tried]);
  } else if (img.alt) {
    img.dataset.missing = "";
  } else {
    img.remove();
  }
}

// An item's first player is its episode.
function episodeOf(player) {
  const body = player.closest("[data-played]");
  return body?.querySelector("audio, video") === player ? body : null;
}

function resume({ target: player }) {
  const position = Number(episodeOf(player)?.dataset.position);
  if (position) player.currentTime = position;
}

function save(player) {
  const body = episodeOf(player);
  if (!body || !player.played.length) return;
  const seconds = player.duration - player.currentTime < ENDING_SECONDS ? 0 : Math.floor(player.currentTime);
  savedAt.set(player, Date.now());
  body.querySelector("[data-resumes]")?.remove();
  // A tab that was left paused must not undo what another device has played since.
  if (seconds === Number(body.dataset.position)) return;
  body.dataset.position = seconds;
  const token = document.querySelector("[name=csrf_token]").value;
  navigator.sendBeacon(body.dataset.played, new URLSearchParams({ seconds, csrf_token: token }));
}

function saveNowAndThen({ target: player }) {
  if (Date.now() - (savedAt.get(player) ?? 0) > SAVE_MS) save(player);
}

const saveAll = () => document.querySelectorAll("audio, video").forEach(save);
const isPicture = (element) => element.matches?.("img.picture, .body img");

document.addEventListener("click", loadEmbed);
document.addEventListener("error", ({ target }) => isPicture(target) && retry(target), true);
document.addEventListener("loadedmetadata", resume, true);
document.addEventListener("timeupdate", saveNowAndThen, true);
document.addEventListener("pause", ({ target }) => save(target), true);
document.addEventListener("visibilitychange", saveAll);

// Some pictures fail before this script runs.
for (const img of document.images) if (isPicture(img) && img.currentSrc && img.complete && !img.naturalWidth) retry(img);
