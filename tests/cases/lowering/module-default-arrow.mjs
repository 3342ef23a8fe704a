// A default-exported async arrow is named default and has no this.
import self from './module-default-arrow.mjs';
export default async () => typeof this
self().then(v => console.log(self.name, v));
