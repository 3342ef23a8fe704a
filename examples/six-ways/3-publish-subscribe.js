// Boil water, then steep tea: the steps know only a shared list of topics, not each other.
const topics = new Map();

function subscribe(topic, subscriber) {
  topics.set(topic, [...(topics.get(topic) ?? []), subscriber]);
}

function publish(topic, message) {
  for (const subscriber of topics.get(topic) ?? []) subscriber(message);
}

function boil() {
  setTimeout(() => publish("boiled", "hot water"), 100);
}

function steep(water) {
  setTimeout(() => publish("steeped", `tea made with ${water}`), 100);
}

subscribe("boiled", steep);
subscribe("steeped", (tea) => console.log(tea));
boil();
