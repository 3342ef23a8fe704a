import { signal } from "@preact/signals";
import { render, type ComponentChild } from "preact";
import { Schedule } from "./schedule";

const schedule = await Schedule.load("programmes.json");
const panel = signal<ComponentChild>(null);

/** Shows the programme that the address names, as in index.html#2. */
async function showChosen() {
  if (!location.hash) return;
  try {
    const { Details } = await import("./details");
    panel.value = <Details {...schedule.find(Number(location.hash.slice(1)))} />;
  } catch (error) {
    panel.value = <pre id="error">{(error as Error).stack}</pre>;
  }
}

const Guide = () => (
  <>
    <h1>Tonight on TV</h1>
    <ol>
      {schedule.programmes.map(({ id, title }) => (
        <li key={id}>
          <a href={`#${id}`}>{title}</a>
        </li>
      ))}
    </ol>
    {panel.value}
  </>
);

render(<Guide />, document.getElementById("app")!);
addEventListener("hashchange", showChosen);
showChosen();
