/** What a room's page takes for its websocket: a port to the engine. */

/** @type {Set<EngineSocket>} */
const open = new Set();
const LOST = 1006;

export class EngineSocket extends EventTarget {
  #channel = new MessageChannel();

  /** @param {Promise<ServiceWorker>} worker @param {string} path */
  constructor(worker, path) {
    super();
    const { port1, port2 } = this.#channel;
    port1.onmessage = ({ data }) =>
      typeof data === "string"
        ? this.dispatchEvent(new MessageEvent("message", { data }))
        : this.close(data);
    worker.then((ready) => {
      ready.postMessage({ type: "listen", path }, [port2]);
      open.add(this);
    });
    addEventListener("pagehide", () => this.#channel.port1.postMessage("close"));
  }

  /** @param {number} [code] */
  close(code) {
    open.delete(this);
    this.#channel.port1.postMessage("close");
    this.dispatchEvent(new CloseEvent("close", { code }));
  }
}

/** A port says nothing when its worker is stopped. */
export function dropSockets() {
  for (const socket of open) socket.close(LOST);
}
