// The page's own events and callbacks, one after the other.
const when = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
window.onerror = (message, _file, _line, _column, error) => { console.log('onerror', message, error.name); return true; };
document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded', document.readyState));
window.onload = async () => {
  console.log('load', document.readyState, String(window === self && self === globalThis));
  setTimeout(() => { throw new TypeError('from a timer'); });
  await when(window, 'error');
  reportError(new RangeError('reported'));
  const times = [];
  cancelAnimationFrame(requestAnimationFrame(() => console.log('cancelled frame')));
  requestAnimationFrame((time) => times.push(time));
  await new Promise((resolve) => requestAnimationFrame((time) => resolve(times.push(time))));
  const next = await new Promise(requestAnimationFrame);
  console.log('one time a frame', String(times[0] === times[1] && next > times[0]));
  postMessage({ list: [1] }, '*');
  Promise.resolve().then(() => console.log('job before the message'));
  console.log('message', JSON.stringify((await when(window, 'message')).data));
  const { port1, port2 } = new MessageChannel();
  port2.postMessage('waited');
  console.log('port', (await new Promise((resolve) => port1.onmessage = resolve)).data);
  const signal = AbortSignal.timeout(1);
  await when(signal, 'abort');
  console.log(signal.reason.name, signal.reason.message);
  alert('alert prints');
  console.log('idle', String((await new Promise(requestIdleCallback)).didTimeout));
};
console.log('script', document.readyState);
