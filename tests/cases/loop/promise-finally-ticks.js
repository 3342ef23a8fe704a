// finally takes three ticks to pass an outcome on, and a resolving function acts only once, even while a thenable is pending.
let clock = Promise.resolve();
for (let n = 1; n <= 6; n++) clock = clock.then(() => console.log('tick', n));
Promise.resolve('kept').finally(() => 'ignored').then((value) => console.log(value));
Promise.reject('still rejected').finally(() => {}).catch((reason) => console.log(reason));
new Promise((resolve, reject) => {
  resolve({ then(again) { resolve('too late'); again(Promise.resolve('adopted')); again('twice'); throw 'after'; } });
  reject('too late');
}).then((value) => console.log(value));
