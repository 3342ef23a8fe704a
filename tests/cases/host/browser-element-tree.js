// The element tree, what observers are told of it, and clicks through it.
const outer = document.body.appendChild(document.createElement('div'));
const inner = document.createElement('button');
outer.className = 'outer box';
inner.id = 'go';
outer.append('text', inner);
console.log([document.querySelector('.outer.box button#go') === inner, document.getElementById('go').parentNode === outer, document.querySelector('p') === null, inner.closest('div').tagName, outer.textContent].join());
const describe = (record) => [record.type, record.target.nodeName, record.attributeName, record.oldValue, record.addedNodes.length, record.removedNodes.length].join(':');
const second = new MutationObserver((records) => console.log('made first', records.map(describe).join(' ')));
const first = new MutationObserver((records, observer) => console.log('made second', records.map(describe).join(' '), String(observer === first)));
first.observe(outer, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
second.observe(inner, { attributeFilter: ['class'] });
inner.setAttribute('data-n', 1);
inner.setAttribute('data-n', 2);
inner.classList.toggle('on');
outer.firstChild.data = 'other';
outer.insertBefore(inner, outer.firstChild);
inner.textContent = 'Go';
console.log('taken', String(second.takeRecords().length));
inner.classList.remove('on');
for (const [name, target] of Object.entries({ window, document, outer, inner })) {
  target.addEventListener('click', (event) => console.log(name, 'capture', String(event.eventPhase)), true);
  target.addEventListener('click', (event) => {
    console.log(name, 'bubble', String(event.eventPhase), String(event.isTrusted));
    Promise.resolve().then(() => console.log('job of', name));
    if (target === document) event.stopPropagation();
  });
}
inner.onclick = () => console.log('handler');
inner.click();
const controller = new AbortController();
outer.addEventListener('poke', (event) => { console.log('poked', event.detail); event.stopImmediatePropagation(); }, { signal: controller.signal });
outer.addEventListener('poke', () => console.log('second listener'));
outer.dispatchEvent(new CustomEvent('poke', { detail: 'once' }));
controller.abort();
outer.dispatchEvent(new CustomEvent('poke'));
console.log(controller.signal.reason.message);
try { inner.appendChild(outer); } catch (error) { console.log(error.name); }
