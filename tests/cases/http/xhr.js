// XMLHttpRequest against the test's server, whose address is in ORIGIN.
function request(method, path, prepare = () => {}, body) {
  const xhr = new XMLHttpRequest();
  const seen = [];
  const note = (text) => seen.includes(text) || seen.push(text); // data may come in any number of pieces
  xhr.onreadystatechange = () => note(`state ${xhr.readyState}`);
  for (const type of ['loadstart', 'progress', 'load', 'error', 'abort', 'timeout']) xhr.addEventListener(type, () => note(type));
  xhr.addEventListener('load', () => Promise.resolve().then(() => note('job')));
  xhr.onload = () => note('second listener');
  return new Promise((resolve) => {
    xhr.onloadend = () => resolve(console.log(seen.join(', '), '|', String(xhr.status), JSON.stringify(xhr.response), String(xhr.getResponseHeader('X-Twice'))));
    xhr.open(method, ORIGIN + path);
    prepare(xhr);
    xhr.send(body);
    note('sent');
  });
}
(async () => {
  await request('GET', '/text');
  await request('GET', '/status?500');
  await request('POST', '/redirect?307', (xhr) => { xhr.responseType = 'json'; xhr.setRequestHeader('X-Note', 'hi'); }, 'é');
  await request('GET', '/hang-up');
  await request('GET', '/silent', (xhr) => xhr.timeout = 5);
  await request('GET', '/endless', (xhr) => xhr.onprogress = () => xhr.abort());
  try { new XMLHttpRequest().send(); } catch (error) { console.log(error.name); }
})();
