// The owner's shelf: the library on disk, which the server opens only to a page with its token.

import { attempt, tryToKeep } from "/play/dom.js";
import { fetched } from "../../shared/api.js";

const TOKEN = "clew-token";

class DiskShelf {
  isOnDisk = true;
  #token;
  #cursor = "";

  constructor(token) {
    this.#token = token;
  }

  async #ask(path, body, type) {
    const headers = { Authorization: `Bearer ${this.#token}` };
    if (body) headers["Content-Type"] = type;
    const method = body ? "POST" : "GET";
    const response = await fetched(`library${path}`, { method, headers, body });
    if (response.ok) return response;
    const isShutOut = response.status === 401;
    throw Object.assign(new Error((await response.json()).error), { isShutOut });
  }

  /** Learn its `id`, its `folder`, and whether that `isUsual`. */
  async open() {
    const response = await this.#ask("");
    const { id, folder, isUsual } = await response.json();
    this.id = id;
    this.folder = folder;
    this.isUsual = isUsual;
    return this;
  }

  /** Keep the token for other tabs; and for a reload of this one, even with the storage cleared. */
  remember() {
    tryToKeep(TOKEN, this.#token);
    history.replaceState({ token: this.#token }, "", location.pathname + location.hash);
  }

  async changes() {
    const answer = await (await this.#ask(`/items?cursor=${this.#cursor}`)).json();
    this.#cursor = answer.cursor;
    return answer;
  }

  put(item) {
    return this.#ask("/items", JSON.stringify(item), "application/json");
  }

  keepList(_key, bytes) {
    return this.#ask("/lists", bytes, "application/octet-stream");
  }

  async list(key) {
    const response = await this.#ask(`/lists/${encodeURIComponent(key)}`);
    return response.status === 204 ? undefined : response.arrayBuffer();
  }
}

/** The shelf, or null if this page has no token that the server takes. */
export async function openDisk() {
  const tokens = [
    new URLSearchParams(location.search).get("token"),
    history.state?.token,
    attempt(() => localStorage.getItem(TOKEN)),
  ];
  for (const token of new Set(tokens.filter((each) => /^\w+$/.test(each ?? "")))) {
    try {
      const shelf = await new DiskShelf(token).open();
      shelf.remember();
      addEventListener("hashchange", () => shelf.remember());
      return shelf;
    } catch (error) {
      if (!error.isShutOut) throw error;
    }
  }
  return null;
}
