// fetch against the test's server, whose address is in ORIGIN.
const show = (...values) => console.log(values.map((value) => typeof value === 'string' ? value : JSON.stringify(value)).join(' '));
const get = (path, init) => fetch(ORIGIN + path, init);
const echo = async (path, init) => show(await (await get(path, init)).text());
(async () => {
  const pending = get('/text');
  Promise.resolve().then(() => show('job first'));
  const response = await pending;
  show(response.status, response.statusText, response.ok, response.headers.get('x-twice'), response.url.replace(ORIGIN, ''), await response.text());
  const missing = await get('/status?404');
  show(missing.status, missing.ok, await missing.text(), (await get('/status?204')).status, await (await get('/text', { method: 'HEAD' })).text());
  await echo('/echo', { method: 'POST', body: '{"é":1}', headers: { 'Content-Type': 'application/json', 'X-Note': 'hi' } });
  await echo('/echo', { method: 'put', body: Uint8Array.of(97, 0, 98) });
  await echo('/echo', { method: 'POST', headers: { 'X-Note': '' } });
  await echo('/echo', { method: 'DELETE' });
  await echo('/redirect?302', { method: 'POST', body: 'dropped' });
  await echo('/redirect?307', { method: 'POST', body: new URLSearchParams({ kept: 'a b' }) });
  const followed = await get('/redirect?301');
  show(followed.redirected, followed.url.replace(ORIGIN, ''));
  show((await (await get('/echo', { method: 'POST', body: 'x'.repeat(3e6) })).json()).body.length, await (await get('/gzip')).text());
  show((await Promise.all(Array.from({ length: 30 }, async (_, i) => (await get(`/status?${400 + i % 5}`)).status))).join(''));

  const controller = new AbortController();
  const reader = (await get('/endless', { signal: controller.signal })).body.getReader();
  show(new TextDecoder().decode((await reader.read()).value));
  controller.abort();
  show(await reader.read().catch((error) => error.name));
  await (await get('/endless')).body.cancel();
  show(await get('/silent', { signal: AbortSignal.timeout(5) }).catch((error) => error.name));
  for (const path of ['/hang-up', '/loop']) await get(path).catch((error) => show(error.name, error.message));
  await get('/redirect?302', { redirect: 'error' }).catch((error) => show(error.name));
  await get('/cut-short').then((cut) => cut.text()).catch((error) => show(error.name));
})();
