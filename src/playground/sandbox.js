// Runs a program where it can do no harm: in a worker, which a loop cannot use to freeze the page,
// inside a frame with an origin of its own, which has none of the page's storage.

const MOST_SECONDS = 10;

const FRAME = `<script>onmessage = ({ data: { runner, code }, ports }) => {
  new Worker(URL.createObjectURL(new Blob([runner], { type: "text/javascript" }))).postMessage(code, ports);
}</script>`;

/** @typedef {{stream: "out" | "error", text: string}} Line */

/**
 * @param {string} runner workers/runner.js @param {string} code
 * @param {(line: Line) => void} onLine @param {AbortSignal} signal
 * @returns {Promise<string>} why it was stopped, or "" if it ended by itself
 */
export function runInSandbox(runner, code, onLine, signal) {
  if (signal.aborted) return Promise.resolve("Stopped.");
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: FRAME });
  frame.setAttribute("sandbox", "allow-scripts");
  const { port1: ours, port2: theirs } = new MessageChannel();
  frame.onload = () => frame.contentWindow?.postMessage({ runner, code }, "*", [theirs]);
  document.body.append(frame);
  return new Promise((resolve) => {
    const timer = setTimeout(() => end(`Stopped after ${MOST_SECONDS} seconds.`), MOST_SECONDS * 1000);
    /** @param {string} ending */
    function end(ending) {
      clearTimeout(timer);
      ours.close();
      ours.onmessage = null;
      frame.remove(); // which ends its worker
      resolve(ending);
    }
    signal.addEventListener("abort", () => end("Stopped."));
    ours.onmessage = ({ data }) => ("ending" in data ? end(data.ending) : onLine(data));
  });
}
