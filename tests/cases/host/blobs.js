(async () => {
  const blob = new Blob(['é', Uint8Array.of(97), new Blob([1])], { type: 'Text/Plain' });
  console.log(blob, await blob.text(), await blob.slice(-2).text(), await blob.arrayBuffer(), Blob === require('buffer').Blob);
  for await (const piece of blob.slice(2, 3).stream()) console.log(piece);
  const response = new Response(blob);
  console.log(response.headers.get('content-type'), await response.blob());
})();
