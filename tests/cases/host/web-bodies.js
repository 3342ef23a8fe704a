// Headers, Request, Response and ReadableStream, without a network.
const message = (error) => console.log(error.name);
(async () => {
  const headers = new Headers([['B', ' 1 '], ['a', '2'], ['b', '3'], ['Set-Cookie', 'x'], ['set-cookie', 'y']]);
  console.log([...headers], headers.get('B'), headers.has('c'), headers.getSetCookie());
  await (async () => headers.set('a', 'x\r\ninjected: 1'))().catch(message);
  const response = Response.json({ a: 1 }, { status: 201 });
  const twin = response.clone();
  console.log(response.ok, response.headers.get('content-type'), await response.json(), response.bodyUsed, await twin.text(), twin.status);
  await response.text().catch(message);
  const request = new Request('http://example.invalid/a b', { method: 'post', body: new URLSearchParams({ a: 'b c' }) });
  console.log(request.method, request.url, request.headers.get('content-type'), await request.clone().text(), await request.arrayBuffer());
  await (async () => new Request('http://example.invalid', { body: 'x' }))().catch(message);
  await fetch('not a url').catch(message);
  await fetch('data:,x', { signal: AbortSignal.abort() }).catch(message);
  console.log(await (await fetch('data:application/json,%7B"a":"é"}')).json(), await (await fetch('data:;base64,aGk=')).text());
  let n = 0;
  const numbers = new ReadableStream({ pull: (controller) => controller.enqueue(n++), cancel: (reason) => console.log('cancelled', reason) });
  for await (const value of numbers) if (console.log(value, numbers.locked) || value === 2) break;
  const reader = new ReadableStream({ start(controller) { controller.enqueue('a'); setTimeout(() => controller.error(new RangeError()), 1); } }).getReader();
  console.log(await reader.read(), await reader.read().catch((error) => error.name));
})();
