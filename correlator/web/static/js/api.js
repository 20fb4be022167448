// Calls to the server. A token, where one is needed, is kept for this tab only and never put in the address.

const TOKEN = "correlator-token";

/** What the server last said about the caller and the collection, and how often answers have gone stale. */
export const session = { overview: null, epoch: 0 };

export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;

export function setToken(token) {
  if (token) sessionStorage.setItem(TOKEN, token);
  else sessionStorage.removeItem(TOKEN);
}

const spellings = new Map();

/** The API's path filter minds capitals, so give it the phrase in each way that the documents' paths spell it. */
async function inAnyCase([phrase]) {
  if (!spellings.has(phrase)) {
    const { items } = await read(`documents?${new URLSearchParams({ text: phrase, top: 10_000 })}`);
    const anyCase = new RegExp(phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "giu");
    spellings.set(phrase, [...new Set([phrase, ...items.flatMap((item) => item.relative_path.match(anyCase) ?? [])])]);
  }
  return spellings.get(phrase);
}

async function send(path, { body, signal, accept = "*/*" } = {}) {
  const phrases = body?.filters?.relative_path_contains;
  if (phrases) body = { ...body, filters: { ...body.filters, relative_path_contains: await inAnyCase(phrases) } };
  const headers = { Accept: accept };
  if (hasToken()) headers.Authorization = `Bearer ${sessionStorage.getItem(TOKEN)}`;
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(`api/${path}`, { method: body ? "POST" : "GET", headers, body, signal }).catch(() => {
    throw new Error("The server cannot be reached. Check that “correlator serve” is still running.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  if (response.status === 401) dispatchEvent(new Event("unauthorized"));
  throw new Error(detail);
}

export async function read(path, body, signal) {
  return (await send(path, { body, signal })).json();
}

/** Have everything on the page asked for again, since the store may have changed. */
export function renew() {
  session.epoch += 1;
  spellings.clear();
  dispatchEvent(new Event("stale"));
}

export async function write(path, body) {
  const result = await read(path, body);
  renew();
  return result;
}

/** Read the answer to long work, calling `progress` for each step that the server reports. */
export async function follow(path, body, signal, progress) {
  const response = await send(path, { body, signal, accept: "application/x-ndjson" });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (pending + part.value).split("\n");
    pending = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.result) return event.result;
      if (event.detail) throw new Error(event.detail);
      progress(event);
    }
  }
  throw new Error("The connection closed before the work ended. Try again to finish it.");
}

/** Documents are stored long before the last task ends, so the page is renewed between tasks too. */
export function upload(body, progress) {
  let task;
  const step = (next) => {
    if (task && task !== next.task) renew();
    task = next.task;
    progress(next);
  };
  return follow("documents", body, undefined, step).finally(renew);
}

export function save(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function download(path, body, name) {
  save(await (await send(path, { body })).blob(), name);
}
