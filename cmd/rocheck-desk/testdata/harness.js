// Runs ahead of the page in a test. It stops the page's clock, so that no result depends on how
// fast the machine is, and notes what the page sends.

let now = 0;
let lastTimer = 0;

/** @type {Map<number, { due: number, run: () => void }>} */
const timers = new Map();
const realFetch = fetch.bind(window);

const harness = {
  /** @type {string[]} each change that the page has asked for */
  sent: [],
  /** @type {string[]} each notification */
  notified: [],
  /** @type {EventTarget[]} the path of the last click that the page let through */
  clicked: [],
  clicks: 0, // let through or not
  failing: false,

  /** @param {number} milliseconds */
  advance(milliseconds) {
    now += milliseconds;
    for (const [id, { due, run }] of [...timers]) {
      if (due <= now && timers.delete(id)) {
        run();
      }
    }
  },
};

performance.now = () => now;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
addEventListener("click", () => harness.clicks++, true);
addEventListener("click", (event) => harness.clicked = event.composedPath());

Object.assign(window, {
  harness,
  /** @type {(run: () => void, delay: number) => number} */
  setTimeout(run, delay) {
    timers.set(++lastTimer, { due: now + delay, run });
    return lastTimer;
  },
  /** @type {(id: number) => unknown} */
  clearTimeout: (id) => timers.delete(id),
  /** @type {(path: string, options: RequestInit) => Promise<Response>} */
  async fetch(path, options) {
    if (options.method !== "GET") {
      harness.sent.push(String(options.body));
    }
    const response = harness.failing ? undefined : await realFetch(path, options);
    return response && !harness.failing ? response : Promise.reject(new TypeError("no connection"));
  },
  Notification: class {
    static permission = "default";
    static requestPermission = async () => this.permission = "granted";

    /**
     * @param {string} title
     * @param {NotificationOptions} options
     */
    constructor(title, { body }) {
      harness.notified.push(`${title}: ${body}`);
    }

    close() {}
  },
});
